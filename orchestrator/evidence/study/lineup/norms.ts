import type { NormKinds } from './norm-kinds.ts';

export type NormsByKind = { [Kind in keyof NormKinds]?: Map<string, NormKinds[Kind]> };

/** All that the tests learn from some good runs. With it, a later run is judged without them. */
export interface Norms {
  goodCount: number;
  /** Each by its subject. */
  byKind: NormsByKind;
}

/** A study's lineup has neither kind of norms. */
export interface WithNorms {
  /** How many good rows the lineup has. */
  goodCount: number;
  /** Filled with what the good rows show, as they are tested. */
  learning?: Norms;
  /** What the suspects are tested against, in a lineup with no good rows. */
  stored?: Norms;
}

/** Names a view of a signal. */
export function subjectOf(signal: string, ...view: string[]): string {
  return JSON.stringify([signal, ...view]);
}

/** How many good rows the suspects are held against, be they in the lineup or in its stored norms. */
export function baselineSize({ goodCount, stored }: WithNorms): number {
  return stored?.goodCount ?? goodCount;
}

export function storedNorm<Kind extends keyof NormKinds>(
  { stored }: WithNorms,
  kind: Kind,
  subject: string,
): NormKinds[Kind] | undefined {
  return stored?.byKind[kind]?.get(subject);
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
  if (lineup.learning) {
    const known = lineup.learning.byKind[kind] ?? new Map<string, NormKinds[Kind]>();
    Object.assign(lineup.learning.byKind, { [kind]: known.set(subject, norm) });
  }
  return norm;
}
