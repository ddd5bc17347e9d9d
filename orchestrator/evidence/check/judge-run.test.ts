import { describe, expect, it } from 'vitest';
import { type Random, seeded } from '../../../bench/eval/synthetic/random.ts';
import { datasetOf, type RunRecord } from '../../../bench/eval/synthetic/recording.ts';
import { SCENARIOS } from '../../../bench/eval/synthetic/scenarios.ts';
import { runsWithRole } from '../../../schema/domain/data/dataset.ts';
import { goodRunsSchema } from '../bundle/good-runs/schema.ts';
import { studyGoodRuns } from '../bundle/good-runs/study.ts';
import { studies } from '../study/studies.ts';
import { judgeRun } from './judge-run.ts';

const SEEDS = [1, 2, 3, 4, 5, 6];

/** Checks the last run against the others, through the stored form, and studies it beside them. */
function judged(runs: RunRecord[], target: string | null = null, witnesses: string[] = []) {
  const { name } = runs.at(-1)!;
  const dataset = datasetOf({ runs, suspects: [...witnesses, name] });
  const input = { dataset, target, declared: new Map(), isSelfChosen: false };
  const names = runsWithRole(dataset, 'baseline');
  const learned = studyGoodRuns(input, { good: names, total: names.length, witnesses });
  const good = goodRunsSchema.parse(JSON.parse(JSON.stringify(goodRunsSchema.encode(learned))));
  const series = dataset.signals.flatMap((signal) => {
    const own = dataset.series(name, signal.name);
    return own ? [[signal.name, { ...own, tracks: [] }] as const] : [];
  });
  const terms = { ...dataset, counters: new Set<string>() };
  return {
    checked: judgeRun(
      { name, series: new Map(series) },
      { good, input, terms, isFinished: false, openFiles: new Set() },
    ),
    studied: () => studies.runs.compare(input),
  };
}

const times = (count: number, step = 1) => Array.from({ length: count }, (_, at) => at * step);

/** Heats to the same temperature in every batch, however long that takes. */
function heatedBatch(name: string, { noise, between }: Random, { share = 1, heat = 0 } = {}) {
  const heating = Math.round(between(90, 150));
  const time = times(Math.round((60 + heating) * share));
  const done = (hour: number) => Math.min(1, Math.max(0, hour - 30) / heating);
  const columns = {
    phase: time.map((hour) => (hour < 30 ? 'fill' : hour < 30 + heating ? 'heat' : 'hold')),
    temp: time.map((hour) => 20 + 60 * done(hour) + (hour > 50 ? heat : 0) + noise(0.3)),
    water: time.map((hour) => 100 - 80 * done(hour) + noise(0.3)),
  };
  return { name, time, columns };
}

function steadyRun(name: string, { noise }: Random, time: number[], shift = (_hour: number) => 0) {
  const column = (extra: typeof shift) => time.map((hour) => 50 + extra(hour) + noise(1));
  return { name, time, columns: { a: column(shift), b: column(() => 0), c: column(() => 0) } };
}

describe('what is stored of the good runs', () => {
  it.each([
    'step upstream',
    'slow drift',
    'noisy stage',
    'sensor offset',
    'stuck sensor',
    'confounded lot',
  ] as const)('gives the signals, sizes and scores that their samples give: %s', (scenario) => {
    const { runs, suspects, target } = SCENARIOS[scenario](1);
    const good = runs.filter(({ name }) => !suspects.includes(name));
    const suspect = runs.find(({ name }) => name === suspects[0])!;
    const { checked, studied } = judged([...good, suspect], target);
    const { verdict, signals } = studied();
    const atFault = signals.filter(({ abnormal }) => abnormal);

    expect(checked.verdict).toBe(verdict.replace('nothing-abnormal', 'normal'));
    expect(checked.signals).toMatchObject(atFault.map(({ abnormal: _abnormal, ...one }) => one));
  });

  it('brings a run into step by its shape', () => {
    const random = seeded(1);
    const paced = (name: string, pace: number, shift = 0) => {
      const time = times(Math.round(300 * pace));
      const course = (of: (done: number) => number) =>
        time.map((hour) => of(hour / 300 / pace) + random.noise(0.3));
      const columns = {
        a: course((done) => 30 * Math.sin(5 * done)),
        b: course((done) => 20 * Math.cos(9 * done)),
        c: course((done) => 40 * done + (done > 0.4 ? shift : 0)),
      };
      return { name, time, columns };
    };
    const good = [0.85, 0.95, 1, 1.05, 1.15].map((pace, at) => paced(`G${at}`, pace));

    expect(judged([...good, paced('N', 1.1)]).checked.verdict).toBe('normal');
    const { verdict, signals } = judged([...good, paced('N', 1.1, 6)]).checked;
    expect([verdict, signals[0].name, signals[0].direction]).toEqual(['abnormal', 'c', 'high']);
  });

  it('fits a phase that is not over to the lengths that good runs take', () => {
    const verdicts = (heat: number) =>
      SEEDS.map((seed) => {
        const random = seeded(seed);
        const good = times(8).map((at) => heatedBatch(`G${at}`, random));
        return judged([...good, heatedBatch('N', random, { share: 0.55, heat })]).checked.verdict;
      });

    expect(verdicts(0)).toEqual(SEEDS.map(() => 'normal'));
    expect(verdicts(8)).toEqual(SEEDS.map(() => 'abnormal'));
  });

  it('takes no phase lengths from the suspect beside a lone good run', () => {
    const random = seeded(1);
    const [good, witness] = [heatedBatch('G', random), heatedBatch('W', random, { share: 0.5 })];
    const temp = good.columns.temp.map((value) => value + random.noise(0.3));
    const again = { ...good, name: 'N', columns: { ...good.columns, temp } };

    expect(judged([good, witness, again], null, ['W']).checked.verdict).toBe('normal');
  });

  it('holds to the end of a run that lasts a hundred times as long', () => {
    const random = seeded(1);
    const good = times(5).map((at) => steadyRun(`G${at}`, random, times(100)));
    const late = steadyRun('N', random, times(10_000), (hour) => (hour > 8000 ? 30 : 0));
    const { checked } = judged([...good, late]);

    expect(checked).toMatchObject({ verdict: 'abnormal', signals: [{ name: 'a' }] });
    expect(checked.signals[0].onset!.from).toBeCloseTo(8000, -2);
  });
});

it('does not take a run that was sampled less often for a faulty one, in a check or a study', () => {
  for (const seed of SEEDS.slice(0, 3)) {
    const random = seeded(seed);
    const good = times(8).map((at) => steadyRun(`G${at}`, random, times(3000)));
    const sparse = (shift: number) =>
      judged([...good, steadyRun('N', random, times(200, 15), (hour) => (hour > 900 ? shift : 0))]);
    const [fine, faulty] = [sparse(0), sparse(3)];

    expect([fine.checked.verdict, fine.studied().verdict]).toEqual(['normal', 'nothing-abnormal']);
    expect([faulty.checked.verdict, faulty.studied().verdict]).toEqual(['abnormal', 'abnormal']);
  }
});
