import type { Stance } from '../../../graphql/generated/operations.ts';
import type { Tone } from '../../../ui/tone.tsx';

export const STANCES: Record<Stance, { name: string; verb: string; tone: Tone }> = {
  SUPPORT: { name: 'Supports', verb: 'Supports', tone: 'good' },
  REFUTE: { name: 'Refutes', verb: 'Refutes', tone: 'bad' },
  INSUFFICIENT: { name: 'Undecided', verb: 'Undecided on', tone: 'neutral' },
};
