import type { Analyst } from '../../graphql/generated/operations.ts';

export const ANALYST_NAMES: Record<Analyst, string> = {
  LEVEL: 'Level and drift',
  TIMING: 'Timing',
  VARIABILITY: 'Variability',
  RELATIONS: 'Relations',
  CONSISTENCY: 'Data consistency',
  CONFOUNDERS: 'Confounders',
};
