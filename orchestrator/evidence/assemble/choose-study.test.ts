import { describe, expect, test } from 'vitest';
import { seeded } from '../../../bench/eval/synthetic/random.ts';
import { runsWithRole } from '../../../schema/domain/data/dataset.ts';
import { analysed, csv, sensorLog, type Settings } from '../../../test/support/data/run-files.ts';

const stamp = (minutes: number) =>
  new Date(Date.UTC(2026, 0, 1) + minutes * 60_000).toISOString().slice(0, 16);
const DAY = 24 * 60;

/** Moisture weakens the product. `lead` gives the first cells of each row. */
function kiln(header: string, lead: (row: number) => unknown[], shift = (_row: number) => 0) {
  const { noise } = seeded(1);
  const table = csv(`${header},moisture (%),feed (t/h),strength (MPa)`, 200, (row) => {
    const moisture = 8 + noise(1);
    const strength = 74 - 3 * moisture + noise(1) + shift(row);
    const measured = [moisture, 40 + noise(3), strength].map((value) => value.toFixed(1));
    return [...lead(row).map(String), ...measured];
  });
  return { 'kiln.csv': table };
}
const everyDay = (row: number) => [stamp(row * DAY).slice(0, 10)];
const everyMinute = (row: number) => [stamp(row)];
const inLots = (row: number) => [`L${Math.floor(row / 25)}`, (row % 25) + 1];
const target = 'strength (MPa)';

describe('a result that varies from row to row', () => {
  test.each<[string, Record<string, string>, Settings]>([
    ['a daily report', kiln('date', everyDay), { target, question: 'What went wrong?' }],
    [
      'a log, asked why it varies',
      kiln('time', everyMinute),
      { target, question: 'Why does it vary?' },
    ],
    ['a log, with a limit', kiln('time', everyMinute), { bad: ['strength<47'] }],
    [
      'lots of numbered items',
      kiln('lot,item', inLots, (row) => (row === 90 ? -18 : 0)),
      { target },
    ],
    [
      'lots that differ in level too',
      kiln('lot,item', inLots, (row) => 6 * (Math.floor(row / 25) % 2)),
      { question: 'What drives strength?' },
    ],
    [
      'trials with a time among their settings',
      kiln('Catalyst,Time', (row) => ['AB'[Math.floor(row / 2) % 2], 10 + 10 * (row % 2)]),
      { target, question: 'What drives strength?' },
    ],
  ])('has its drivers sought in %s', async (_, files, settings) => {
    const { comparison } = await analysed(files, settings);
    expect(comparison.study).toBe('outcome');
    expect(comparison.findings.flatMap(({ signals }) => signals)).toContain('moisture (%)');
  });

  test.each<[string, Record<string, string>, Settings]>([
    ['nothing else moves with it', kiln('date', everyDay), { target: 'feed (t/h)' }],
    ['a logger wrote it', kiln('time', everyMinute), { target }],
    [
      'the question is about a change',
      kiln('date', everyDay),
      { question: 'Why did strength dip?' },
    ],
    [
      'the question names a time',
      kiln('date', everyDay),
      { question: 'Why was strength low in April?' },
    ],
    ['it got worse', kiln('date', everyDay), { question: 'Why has strength got worse?' }],
    ['some days stand out', kiln('date', everyDay, (row) => (row >= 194 ? -9 : 0)), { target }],
  ])('is one recording where %s', async (_, files, settings) => {
    expect((await analysed(files, settings)).comparison.study).toBe('period');
  });

  test.each<[string, (slow: boolean, noise: number) => string, Settings]>([
    ['Time (s)', (slow, noise) => ((slow ? 60 : 40) + noise).toFixed(1), { target: 'Time (s)' }],
    ['Finish', (slow) => (slow ? 'matt' : 'gloss'), { question: 'What drives the finish?' }],
  ])('may be the column “%s”', async (header, cell, settings) => {
    const { noise } = seeded(5);
    const table = csv(`load (kg),rh (%),${header}`, 120, () => {
      const load = 20 + noise(3);
      return [load.toFixed(1), (40 + noise(5)).toFixed(1), cell(load + noise(1) > 22, noise(2))];
    });
    const { comparison } = await analysed({ 'jobs.csv': table }, settings);
    expect([comparison.study, comparison.findings[0]!.signals]).toEqual(['outcome', ['load (kg)']]);
  });

  test('may name one of several defects', async () => {
    const { noise, pick } = seeded(2);
    const table = csv('time,melt (°C),hold (bar),defect', 400, (row) => {
      const melt = 230 + noise(3);
      const defect = melt + noise(2) > 234 ? ['flash', 'burn', 'sink'][pick(3)]! : 'none';
      return [stamp(row), melt.toFixed(1), Math.round(600 + noise(20)), defect];
    });
    const { comparison } = await analysed({ 'shots.csv': table }, { target: 'defect' });
    expect([comparison.study, comparison.findings[0]!.signals]).toEqual(['outcome', ['melt (°C)']]);
  });
});

describe('a question about slices', () => {
  test('is answered for one of a few amounts that add up', async () => {
    const { noise } = seeded(3);
    const table = csv('month,region,product,units,revenue', 24 * 6, (row) => {
      const [month, region] = [Math.floor(row / 6), ['north', 'south', 'west'][row % 3]!];
      const units = Math.round((month > 20 && region === 'south' ? 300 : 1000) + noise(30));
      const date = new Date(Date.UTC(2025, month)).toISOString().slice(0, 10);
      return [date, region, 'AB'[Math.floor(row / 3) % 2]!, units, (units * 9.95).toFixed(2)];
    });
    const { comparison } = await analysed(
      { 'sales.csv': table },
      { question: 'Why did revenue drop?' },
    );
    expect(comparison.segments).toMatchObject([{ where: { region: 'south' } }]);
  });

  test('asks whether failures are meant as a total or a rate', async () => {
    const table = csv('date,line,supplier,units,rejects', 40 * 6, (row) => [
      stamp(Math.floor(row / 6) * DAY),
      `L${row % 3}`,
      ['Acme', 'Borg'][Math.floor(row / 3) % 2]!,
      2000 + ((row * 37) % 300),
      (row * 13) % 61,
    ]);
    await expect(analysed({ 'rejects.csv': table }, {})).rejects.toThrow('“units” and “rejects”');
  });

  test('asks for its target where no column of requests is what it complains of', async () => {
    const { pick } = seeded(4);
    const table = csv('time,region,status,latency (ms)', 300, (row) => [
      stamp(row),
      ['eu', 'us', 'asia'][pick(3)]!,
      pick(10) === 0 ? 500 : 200,
      20 + pick(200),
    ]);
    await expect(
      analysed({ 'requests.csv': table }, { question: 'Which region explains the errors?' }),
    ).rejects.toThrow('"status>=500 / rows"');
  });
});

describe('with no suspect named', () => {
  async function suspectsAmong(names: string[], settings: Settings = {}) {
    const logs = names.map((name, at) => [`${name}.csv`, sensorLog(at, at < 2 ? 5 : 9)]);
    const { dataset, summary } = await analysed(Object.fromEntries(logs), settings);
    return summary.suspectChosenBy === 'user' ? runsWithRole(dataset, 'suspect') : [];
  }

  test.each([
    [
      ['good/b1', 'good/b2', 'bad/b3', 'bad/b4'],
      ['b3', 'b4'],
    ],
    [['faults/ok/b1', 'faults/ok/b2', 'faults/Failed runs/b3'], ['b3']],
    [['no_fault', 'fault-free', 'fault'], ['fault']],
    [['bad/b1', 'bad/b2', 'bad/b3'], []],
    [['b1', 'b2', 'b3_errors'], []],
    [['b1', 'b2', 'b3_NG'], ['b3_NG']],
    [['ok/b1', 'ok/b2', 'ng/b3'], ['b3']],
    [['control', 'dose_5ng', 'dose_10ng'], []],
  ])('the runs of %j that are filed as bad are %j', async (names, suspects) => {
    expect(await suspectsAmong(names)).toEqual(suspects);
  });

  test.each([
    ['Why did batch 3 fail?', ['B03']],
    ['Batches 2 and 4 came out low. Why?', ['B02', 'B04']],
    ['Why did B04 fail, when B03 was fine?', ['B04']],
    ['Why is b4 worse than B01 and B02?', ['B04']],
    ['B01 is the usual one. What went wrong?', []],
    ['Why did it run 3 hours longer?', []],
    ['Why did B02 to B04 fail?', []],
    ['B01 had the highest yield. Why is the last batch low?', []],
    ['What went wrong in B04 relative to B01?', []],
    ['Why did B04 fail and B01 succeed?', []],
    ['Why did B04 fail while B01 had a high yield?', ['B04']],
    ['We scaled up in batch 2. Why did B04 fail?', ['B04']],
    ['Why is B01 so much better?', []],
    ['Which went wrong, B03 or B04?', []],
    ['Why is the yield down starting with B02?', []],
  ])('the question “%s” accuses %j', async (question, suspects) => {
    expect(await suspectsAmong(['B01', 'B02', 'B03', 'B04'], { question })).toEqual(suspects);
  });

  test.each([
    ['PASS', 'FAIL'],
    ['released', 'rejected'],
  ])('a column of “%s” and “%s” says which are bad, even where half are', async (good, bad) => {
    const runs = [1, 2, 3, 4, 5, 6];
    const logs = runs.map((run) => [`B${run}.csv`, sensorLog(run, run % 2 ? 5 : 9)]);
    const lab = csv('batch,QC', 6, (at) => [`B${at + 1}`, at % 2 ? bad : good]);
    const { dataset, comparison } = await analysed(
      { ...Object.fromEntries(logs), 'lab.csv': lab },
      {},
    );
    expect(runsWithRole(dataset, 'suspect')).toEqual(['B2', 'B4', 'B6']);
    expect(comparison.verdict).toBe('abnormal');
  });

  /** Only the last run's flow is high. `cells` gives each run's values in the list of runs. */
  function withColumns(header: string, cells: (run: number) => string[], runs = 6) {
    const logs = Array.from({ length: runs }, (_, at) => [
      `B${at + 1}.csv`,
      sensorLog(at, at === runs - 1 ? 9 : 5),
    ]);
    const lab = csv(`batch,${header}`, runs, (at) => [`B${at + 1}`, ...cells(at + 1)]);
    return { ...Object.fromEntries(logs), 'lab.csv': lab };
  }

  test.each([
    ['label printer', 'ok', 'error', '', 'B6'],
    ['backup status', 'success', 'failed', '', 'B6'],
    ['backup status', 'success', 'failed', 'What is wrong with the backups?', 'B2'],
    ['status', 'ok', 'error', '', 'B2'],
    ['job result', 'success', 'failure', '', 'B2'],
    ['leak test', 'ok', 'failed', '', 'B2'],
    ['weld', 'OK', 'NOK', '', 'B2'],
  ])(
    '“%s”, with “%s” and “%s”, asked “%s”, leads to %s',
    async (header, good, bad, question, suspect) => {
      const files = withColumns(header, (run) => [run === 2 ? bad : good]);
      const { dataset, summary } = await analysed(files, { question });
      expect(runsWithRole(dataset, 'suspect')).toEqual([suspect]);
      expect(summary.doubts[0]!.message).toContain(
        suspect === 'B2' ? 'Took B2' : `--bad "${header}=${bad}"`,
      );
    },
  );

  test('the verdict on the runs counts beside the state of something else', async () => {
    const files = withColumns('printer,QC', (run) => [
      run === 2 ? 'error' : 'ok',
      run === 3 ? 'fail' : 'pass',
    ]);
    expect(runsWithRole((await analysed(files)).dataset, 'suspect')).toEqual(['B3']);
  });

  test('the state of something else is not the result of many runs', async () => {
    const files = withColumns('printer', (run) => [run % 5 === 1 ? 'error' : 'ok'], 32);
    const { dataset, comparison } = await analysed(files);
    expect([comparison.study, runsWithRole(dataset, 'suspect')]).toEqual(['runs', ['B32']]);
  });

  test('a signal that the question names is not taken for the run of that name', async () => {
    const logs = [1, 2, 3, 4].map((run) => [
      `T${run}.csv`,
      sensorLog(run, run === 4 ? 9 : 5, 'time (h),T1 (°C),T2 (°C)'),
    ]);
    const { roles } = await analysed(Object.fromEntries(logs), { question: 'Why did T2 rise?' });
    expect(roles).toMatchObject({ T2: 'baseline', T4: 'suspect' });
  });

  test.each([
    ['letters', ['M', 'F', 'F', 'M', 'M', 'M'], {}],
    [
      'verdicts, where the question has its own target',
      ['ok', 'error', 'ok', 'ok', 'ok', 'ok'],
      { question: 'Why is titre low?' },
    ],
  ])('no run is accused by a column of %s', async (_, cells, settings) => {
    const logs = cells.map((_cell, at) => [`B${at + 1}.csv`, sensorLog(at, at === 5 ? 9 : 5)]);
    const lab = csv('batch,titre,tag', 6, (at) => [
      `B${at + 1}`,
      at === 5 ? 2 : 5 + at / 50,
      cells[at]!,
    ]);
    const { dataset } = await analysed({ ...Object.fromEntries(logs), 'lab.csv': lab }, settings);
    expect(runsWithRole(dataset, 'suspect')).toEqual(['B6']);
  });

  test('what the user names comes before how runs are filed', async () => {
    const names = ['good/b1', 'good/b2', 'bad/b3'];
    expect(await suspectsAmong(names, { suspect: ['b1'] })).toEqual(['b1']);
  });
});
