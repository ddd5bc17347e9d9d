import type { Verdict } from '../../schema/domain/comparison.ts';
import type { CaseResult } from './run-case.ts';

const Z_95 = 1.96;

type Row = Record<string, string | number>;

/** "67% (49–81)": a share with its 95% Wilson interval, which holds for small counts. */
export function rate(hits: number, total: number): string {
  const widened = total + Z_95 ** 2;
  const centre = (hits + Z_95 ** 2 / 2) / widened;
  const reach = (Z_95 * Math.sqrt((hits * (total - hits)) / total + Z_95 ** 2 / 4)) / widened;
  const percent = (share: number): number => Math.abs(Math.round(100 * share));
  return `${percent(hits / total)}% (${percent(centre - reach)}–${percent(centre + reach)})`;
}

/** A row for each group that has such cases, and one for all of them. */
function byGroup(
  results: readonly CaseResult[],
  rowOf: (some: CaseResult[], group: string) => Row,
): Record<string, Row> {
  const groups = [...Map.groupBy(results, ({ group }) => group), ['all', [...results]] as const];
  return Object.fromEntries(groups.map(([group, some]) => [group, rowOf([...some], group)]));
}

export function faultTable(
  results: readonly CaseResult[],
  baselines = new Map<string, Row>(),
): Record<string, Row> {
  return byGroup(
    results.filter(({ isControl }) => !isControl),
    (faults, group) => {
      const within = (top: number, key: 'place' | 'placeBeforeDebate'): number =>
        faults.filter((fault) => (fault[key] ?? Infinity) <= top).length;
      const before = [1, 3, 5].map((top) =>
        Math.round((100 * within(top, 'placeBeforeDebate')) / faults.length),
      );
      return {
        cases: faults.length,
        'top-1': rate(within(1, 'place'), faults.length),
        'top-3': rate(within(3, 'place'), faults.length),
        'top-5': rate(within(5, 'place'), faults.length),
        'leading is true': `${faults.filter(({ leadingIsTrue }) => leadingIsTrue).length}/${faults.length}`,
        'reading doubted': `${faults.filter(({ doubtsReading }) => doubtsReading).length}/${faults.length}`,
        'called abnormal': share(
          faults.map(({ verdict }) => verdict),
          'abnormal',
        ),
        'before debate': before.join(' / '),
        ...baselines.get(group),
      };
    },
  );
}

export function controlTable(results: readonly CaseResult[]): Record<string, Row> {
  return byGroup(
    results.filter(({ isControl }) => isControl),
    (controls) => {
      const verdicts = controls.map(({ verdict }) => verdict);
      return {
        'false alarms': share(verdicts, 'abnormal'),
        inconclusive: share(verdicts, 'inconclusive'),
        'false alarms on held-out good runs': share(
          controls.flatMap(({ heldOut }) => heldOut),
          'abnormal',
        ),
      };
    },
  );
}

function share(verdicts: readonly Verdict[], wanted: Verdict): string {
  return `${verdicts.filter((verdict) => verdict === wanted).length}/${verdicts.length}`;
}
