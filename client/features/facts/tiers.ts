import type { Tier } from '../../graphql/generated/operations.ts';
import type { Tone } from '../../ui/tone.tsx';

export const TIERS: Record<Tier, { name: string; meaning: string; tone: Tone }> = {
  MEASURED: {
    name: 'Measured',
    meaning: 'It is a recorded value, or a summary of recorded values.',
    tone: 'good',
  },
  DERIVED: { name: 'Derived', meaning: 'It is arithmetic on measurements.', tone: 'accent' },
  MODELED: {
    name: 'Modeled',
    meaning: 'It rests on an assumption, on someone’s word or on a seat’s own code.',
    tone: 'warn',
  },
};
