import type { Comparison, RankedSignal } from '../../../schema/domain/comparison.ts';
import { type Dataset, runsWithRole } from '../../../schema/domain/dataset.ts';
import { counted } from '../../../schema/domain/wording.ts';

const ABNORMAL = 6;

function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function distance(dataset: Dataset, signal: string, run: string, others: string[]): number {
  const level = (name: string): number =>
    average([...(dataset.series(name, signal)?.values ?? [])].filter(Number.isFinite));
  const levels = others.map(level).filter(Number.isFinite);
  const centre = average(levels);
  const spread = Math.sqrt(average(levels.map((value) => (value - centre) ** 2)));
  return Math.abs(level(run) - centre) / (spread || Math.abs(centre) / 100 || 1) || 0;
}

/** Ranks every signal as a cause of what sets the suspect runs apart from the baseline. */
export function compare(dataset: Dataset, target: string | null): Comparison {
  const baseline = runsWithRole(dataset, 'baseline');
  const suspects = runsWithRole(dataset, 'suspect');
  const signals = dataset.signals.map(({ name }): RankedSignal => {
    const score = average(suspects.map((run) => distance(dataset, name, run, baseline)));
    const role = name === target ? 'target' : 'candidate';
    return { name, score, role, abnormal: score > ABNORMAL, onset: null };
  });
  signals.sort(
    (a, b) => Number(a.name === target) - Number(b.name === target) || b.score - a.score,
  );
  return {
    verdict: signals.some(({ abnormal }) => abnormal) ? 'abnormal' : 'nothing-abnormal',
    reason: `Compared with ${counted(baseline.length, 'good run')}.`,
    signals,
  };
}

/** The run that differs most from the others, whatever their roles. Excluded runs take no part. */
export function mostUnusualRun(dataset: Dataset): string | undefined {
  const runs = dataset.runs.filter(({ role }) => role !== 'excluded').map(({ name }) => name);
  const oddness = (run: string): number => {
    const others = runs.filter((other) => other !== run);
    return Math.max(...dataset.signals.map(({ name }) => distance(dataset, name, run, others)));
  };
  return runs.toSorted((a, b) => oddness(b) - oddness(a))[0];
}
