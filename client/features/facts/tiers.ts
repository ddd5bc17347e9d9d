import type { Tier } from '../../graphql/generated/operations.ts';
import type { Tone } from '../../ui/tone.tsx';

export const TIERS: Record<Tier, { name: string; meaning: string; tone: Tone }> = {
  MEASURED: { name: 'Measured', meaning: 'It stands in the source as it is.', tone: 'good' },
  DERIVED: { name: 'Derived', meaning: 'It is arithmetic on measurements.', tone: 'accent' },
  MODELED: {
    name: 'Modeled',
    meaning: 'It rests on an assumption, a person’s word or a seat’s own code.',
    tone: 'warn',
  },
};
