import type { NormKinds } from './norm-kinds.ts';

export type NormsByKind = { [Kind in keyof NormKinds]?: Map<string, NormKinds[Kind]> };

/** All that the tests learn from some good runs. With it, a later run is judged without them. */
export interface Norms {
  goodCount: number;
  /** Each by its subject. */
  byKind: NormsByKind;
}

export interface WithNorms {
  /** How many good rows the lineup has. */
  goodCount: number;
  /** A lineup with good rows fills them as it is tested. One without is tested against them. */
  norms?: Norms;
}

/** Names a view of a signal. */
export function subjectOf(signal: string, ...view: string[]): string {
  return JSON.stringify([signal, ...view]);
}

export function usesNorms({ goodCount, norms }: WithNorms): boolean {
  return norms !== undefined && goodCount === 0;
}

export function learnsNorms({ goodCount, norms }: WithNorms): boolean {
  return norms !== undefined && goodCount > 0;
}

/** How many good rows the suspects are held against, be they in the lineup or in its norms. */
export function baselineSize({ goodCount, norms }: WithNorms): number {
  return norms?.goodCount ?? goodCount;
}

/** Undefined unless the lineup has norms in place of good rows. */
export function storedNorm<Kind extends keyof NormKinds>(
  lineup: WithNorms,
  kind: Kind,
  subject: string,
): NormKinds[Kind] | undefined {
  return usesNorms(lineup) ? lineup.norms?.byKind[kind]?.get(subject) : undefined;
}

/**
 * What the good rows show of a subject: as stored, or else as `learn` finds it in the lineup. Nothing is
 * stored of what no good run had, such as a new state, so `learn` must take no rows to mean "never".
 */
export function normOf<Kind extends keyof NormKinds>(
  lineup: WithNorms,
  kind: Kind,
  subject: string,
  learn: () => NormKinds[Kind],
): NormKinds[Kind] {
  const norm = storedNorm(lineup, kind, subject) ?? learn();
  if (lineup.norms && learnsNorms(lineup)) {
    const known = lineup.norms.byKind[kind] ?? new Map<string, NormKinds[Kind]>();
    Object.assign(lineup.norms.byKind, { [kind]: known.set(subject, norm) });
  }
  return norm;
}
