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

it('does not let one sparsely sampled suspect hide a fault in another', () => {
  const random = seeded(1);
  const good = times(8).map((at) => steadyRun(`G${at}`, random, times(3000)));
  const sparse = steadyRun('S', random, times(150, 20));
  const faulty = steadyRun('N', random, times(3000), (hour) => (hour > 2800 ? 1.8 : 0));

  expect(judged([...good, sparse, faulty], null, ['S']).studied().verdict).toBe('abnormal');
});

describe('a step in a signal whose level differs from run to run', () => {
  const run = (name: string, { noise }: Random, samples: number, step = 0) => {
    const [time, level] = [times(samples), 50 + noise(4)];
    const temp = time.map((hour) => level + (hour > 150 ? step : 0) + noise(0.2));
    return { name, time, columns: { temp, flow: time.map(() => 10 + noise(0.1)) } };
  };

  it.each(SEEDS)('is found though the last good run is short or lacks it: seed %i', (seed) => {
    const random = seeded(seed);
    const good = times(7).map((at) => run(`G${at}`, random, 300));
    const short = run('G7', random, 20);
    const lacking = { ...good[0], name: 'G7', columns: { flow: good[0].columns.flow } };

    for (const last of [short, lacking])
      expect(judged([...good, last, run('N', random, 300, 3)]).checked.verdict).toBe('abnormal');
  });
});

describe('where a run starts and ends', () => {
  const random = seeded(1);
  const good = times(6).map((at) => steadyRun(`G${at}`, random, times(4000)));
  const verdictOn = (runs: RunRecord[], time: number[], shift?: (hour: number) => number) =>
    judged([...runs, steadyRun('N', random, time, shift)]).checked.verdict;

  it('its newest samples count, though they fill only part of a slot', () => {
    expect(verdictOn(good, times(1019), (hour) => (hour >= 1000 ? 100 : 0))).toBe('abnormal');
    expect([1001, 1002, 1019].map((count) => verdictOn(good, times(count)))).not.toContain(
      'abnormal',
    );
  });

  it('so do those from before the good runs start, where only levels are expected', () => {
    const early = times(5000).map((hour) => hour - 1000);
    expect(verdictOn(good, early, (hour) => (hour < -100 ? 50 : 0))).toBe('abnormal');
  });

  it('one very long good run does not blur it', () => {
    const lengths = [200, 200, 200, 200, 200, 20_000];
    const mixed = lengths.map((count, at) => steadyRun(`G${at}`, random, times(count)));
    const wave = (hour: number) => (hour % 100 < 50 ? 20 : -20);
    expect(verdictOn(mixed, times(200), wave)).toBe('abnormal');
  });
});

describe('a batch with phases', () => {
  const random = seeded(1);
  const good = times(8).map((at) => heatedBatch(`G${at}`, random));
  const whole = heatedBatch('N', random);
  const from = (row: number) => ({
    ...whole,
    time: whole.time.slice(row),
    columns: Object.fromEntries(
      Object.entries(whole.columns).map(([name, cells]) => [name, cells.slice(row)]),
    ),
  });

  it('is in step though its recording began late, unless it missed a whole phase', () => {
    expect(judged([...good, from(20)]).checked.verdict).toBe('normal');
    expect(judged([...good, from(60)]).checked).toMatchObject({
      verdict: 'not-comparable',
      reason: expect.stringContaining('starts during “heat”'),
    });
  });

  it('cannot be compared without them', () => {
    const { phase: _phase, ...columns } = whole.columns;
    expect(judged([...good, { ...whole, columns }]).checked).toMatchObject({
      verdict: 'not-comparable',
      reason: expect.stringContaining('none of the good runs’ phases'),
    });
  });
});

it('finds a meter that speeds up, wherever it stood, in a check and a study', () => {
  const { noise, between } = seeded(1);
  const run = (name: string, time: number[], pace = (_hour: number) => 1) => {
    let total = between(60_000, 90_000);
    return {
      name,
      time,
      columns: { energy: time.map((hour) => (total += 10 * pace(hour) + noise(1))) },
    };
  };
  const good = times(8).map((at) => run(`G${at}`, times(300)));
  const fast = judged([...good, run('N', times(300), (hour) => (hour > 150 ? 2 : 1))]);

  expect([fast.checked.verdict, fast.studied().verdict]).toEqual(['abnormal', 'abnormal']);
  expect(judged([...good, run('N', times(300))]).checked.verdict).toBe('normal');
  expect(judged([...good, run('N', times(300).slice(80))]).checked.verdict).toBe('normal');
});

it('finds a count that no good row has, and a failure that the row itself records, but no new lot', () => {
  const { noise } = seeded(1);
  const row = (name: string, { scrap = 0, qc = 'pass', lot = 'L1' } = {}) => ({
    name,
    columns: { titre: [5 + noise(0.1)], scrap: [scrap], qc: [qc], lot: [lot] },
  });
  const good = times(30).map((at) => row(`G${at}`));
  const check = (cells: Parameters<typeof row>[1]) => judged([...good, row('N', cells)]).checked;

  expect(check({ scrap: 40 })).toMatchObject({ verdict: 'abnormal', signals: [{ name: 'scrap' }] });
  expect(check({ qc: 'fail' })).toMatchObject({
    verdict: 'abnormal',
    reason: expect.stringContaining('“fail” in qc'),
  });
  expect(check({ lot: 'L2' }).verdict).toBe('normal');
});

it('doubts a run that switches between values which each good run holds', () => {
  const random = seeded(1);
  const run = (name: string, pump: (hour: number) => string) => {
    const { time, columns } = steadyRun(name, random, times(100));
    return { name, time, columns: { ...columns, pump: time.map(pump) } };
  };
  const good = times(6).map((at) => run(`G${at}`, () => 'AB'[at % 2]));

  expect(judged([...good, run('N', () => 'B')]).checked.verdict).toBe('normal');
  expect(judged([...good, run('N', (hour) => 'AB'[hour % 2])]).checked).toMatchObject({
    verdict: 'inconclusive',
    reason: expect.stringContaining('It changes in pump'),
  });
});

it('names no sound signal for the lone sample in a suspect’s last slot', () => {
  for (const seed of SEEDS) {
    const random = seeded(seed);
    const good = times(6).map((at) => steadyRun(`G${at}`, random, times(4000)));
    // Its 189 slots of 17 samples leave one over.
    const faulty = steadyRun('N', random, times(3214), (hour) => (hour > 1500 ? 3 : 0));
    const { signals } = judged([...good, faulty]).studied();

    expect(signals.filter(({ abnormal }) => abnormal).map(({ name }) => name)).toEqual(['a']);
  }
});
