import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  batch,
  batchText,
  GOOD_BATCHES,
  HEADER,
  rowsOf,
} from '../../../test/support/data/batches.ts';
import { edit, rehashBundle } from '../../../test/support/data/forgery.ts';
import {
  bundleOf,
  csv,
  folderWith,
  sensorLog,
  wobble,
} from '../../../test/support/data/run-files.ts';
import { scratchFolder } from '../../../test/support/scratch.ts';
import { MOST_STUDIED } from '../bundle/good-runs/choose.ts';
import { verifyBundle } from '../bundle/verify-bundle.ts';
import { type CheckRequest, checkRuns } from './check-runs.ts';

async function goodBundle() {
  return (await bundleOf(folderWith(GOOD_BATCHES), {})).folder;
}

async function checked(
  against: string,
  files: Record<string, string>,
  more: Partial<CheckRequest> = {},
) {
  const request = { paths: [folderWith(files)], against, scratch: scratchFolder(), ...more };
  const { runs } = await checkRuns(request);
  return Object.fromEntries(runs.map((run) => [run.name, run]));
}

/** Fills, heats at a steady rate, and drains. It is cut after so many minutes. */
function rampedBatch(seed: number, minutes = Infinity, rate = 1) {
  const [filled, heated] = [10 + 3 * (seed % 5), 50 + 3 * (seed % 5)];
  return csv('time (min),phase,temp (°C)', Math.min(minutes, heated + 6), (minute) => [
    minute,
    minute < filled ? 'fill' : minute < heated ? 'heat' : 'drain',
    wobble(20 + rate * Math.min(40, Math.max(0, minute - filled)), minute, seed),
  ]);
}

/** Ten minutes of a service, on a day of March. `fault` may rewrite the lines of the second half. */
function serviceLog(day: number, fault = (lines: string[], _second: number) => lines) {
  return Array.from({ length: 600 }, (_, second) => {
    const lines = [
      `INFO request ${day}${second} served in ${Math.round(10 * wobble(0, second, day) + 40)} ms`,
      ...(second % 5 === 0 ? [`INFO heartbeat sent to node-${second % 4}`] : []),
    ];
    const time = new Date(Date.UTC(2026, 2, day, 9, 0, second)).toISOString();
    return (second < 300 ? lines : fault(lines, second)).map((line) => `${time} ${line}\n`);
  })
    .flat()
    .join('');
}

describe('a new run', () => {
  it('gets the verdict, signals and scores that analysis gives it', async () => {
    const bad = { 'B6.csv': batch(6, { heat: 2 }) };
    const { folder, comparison } = await bundleOf(folderWith({ ...GOOD_BATCHES, ...bad }), {
      suspect: ['B6'],
    });
    const { B6 } = await checked(folder, bad);
    const expected = comparison.signals.filter(({ abnormal }) => abnormal);

    const reason = comparison.reason.replace('The suspect run', 'It');
    expect(B6).toMatchObject({ verdict: 'abnormal', reason, soFar: null });
    expect(B6.signals).toMatchObject(expected.map(({ abnormal: _abnormal, ...signal }) => signal));
    expect(B6.signals[0]).toMatchObject({ name: 'temp (°C)', direction: 'high' });
  });

  it('is judged on what it has so far, and as cut short only once it has ended', async () => {
    const against = await goodBundle();
    const going = {
      'B6.csv': batch(6, { minutes: 30 }),
      'B7.csv': batch(7, { minutes: 30, heat: 2 }),
      'B8.csv': batch(8, { minutes: 30 }).replace(/\d\d\.\d+,open,\d+\n$/, ''),
      'B9.csv': batch(9, { minutes: 1 }),
    };

    expect(await checked(against, going)).toMatchObject({
      B6: { verdict: 'normal', soFar: { length: 29, usual: 59 } },
      B7: { verdict: 'abnormal', signals: [{ name: 'temp (°C)' }] },
      B8: { verdict: 'normal' },
      B9: { verdict: 'not-comparable' },
    });
    const { B6 } = await checked(against, { 'B6.csv': going['B6.csv'] }, { isFinished: true });
    expect(B6.verdict).toBe('abnormal');
    expect(B6.signals.map(({ name }) => name)).toContain('run length (min)');
  });

  it('is held against as much of a phase as it has been through', async () => {
    const good = Object.fromEntries([0, 1, 2, 3, 4].map((at) => [`B${at}.csv`, rampedBatch(at)]));
    const { folder } = await bundleOf(folderWith(good), {});
    const going = {
      'B5.csv': rampedBatch(5, 25),
      // It has already taken longer than the quickest good batch did in all.
      'B9.csv': rampedBatch(9, 58),
      'B7.csv': rampedBatch(7, 36, 2),
    };

    expect(await checked(folder, going)).toMatchObject({
      B5: { verdict: 'normal' },
      B9: { verdict: 'normal', soFar: { length: 57 } },
      // Stretched to a whole phase, it would look just like the good ones.
      B7: { verdict: 'abnormal', signals: [{ name: 'temp (°C)', direction: 'high' }] },
    });
  });

  it('has its log counted by the good logs’ patterns', async () => {
    const good = Object.fromEntries([1, 2, 3, 4].map((day) => [`d${day}.log`, serviceLog(day)]));
    const { folder } = await bundleOf(folderWith(good), { study: 'runs' });
    const runs = await checked(folder, {
      'fine.log': serviceLog(5),
      'new.log': serviceLog(6, (lines, at) => [
        ...lines,
        ...(at % 9 ? [] : [`WARN disk ${at} full`]),
      ]),
      'gone.log': serviceLog(7, (lines) => lines.slice(0, 1)),
      'slow.log': serviceLog(8, (lines) => lines.map((line) => line.replace(' in ', ' in 1'))),
    });

    expect(runs).toMatchObject({
      fine: { verdict: 'normal', notCompared: [] },
      new: { verdict: 'abnormal', signals: [{ name: 'WARN disk <*> full', direction: 'high' }] },
      gone: { verdict: 'abnormal', signals: [{ name: expect.stringContaining('heartbeat') }] },
      slow: { verdict: 'abnormal', signals: [{ name: 'INFO request <*> served in <value> ms' }] },
    });
  });

  it('is held against a bounded sample of many good runs, whose files and samples are not read', async () => {
    const many = Array.from({ length: MOST_STUDIED + 3 }, (_, at) => [
      `R'${at}.csv`,
      sensorLog(at),
    ]);
    const { folder } = await bundleOf(folderWith(Object.fromEntries(many)), { study: 'runs' });
    for (const part of ['originals', 'tables']) rmSync(join(folder, part), { recursive: true });
    const paths = [folderWith({ 'fine.csv': sensorLog(50), 'low.csv': sensorLog(51, 3) })];
    const check = () => checkRuns({ paths, against: folder, scratch: scratchFolder() });

    expect(await check()).toMatchObject({
      goodRuns: { length: MOST_STUDIED },
      runs: [{ verdict: 'normal' }, { verdict: 'abnormal' }],
      warnings: ['Compared with a sample of 40 of the 43 good runs.'],
    });
  });

  it('is not held against spreads that were changed, and verify names the change', async () => {
    const against = await goodBundle();
    edit(join(against, 'good-runs.json'), (text) => text.replace('"typical":0.', '"typical":9.'));

    await expect(checked(against, GOOD_BATCHES)).rejects.toThrow('good-runs.json has changed');
    rehashBundle(against);
    expect((await verifyBundle(against)).problems).toEqual([
      expect.stringMatching(/^good-runs\.json.*typical is 9\./),
    ]);
  });

  it('is judged alike by a bundle that stores only the samples', async () => {
    const [against, files] = [await goodBundle(), { 'B6.csv': batch(6, { heat: 2 }) }];
    const stored = await checked(against, files);
    rmSync(join(against, 'good-runs.json'));
    rehashBundle(against);

    expect(await checked(against, files)).toEqual(stored);
  });

  it('is held against an odd run too, where all are known to be good', async () => {
    const files = folderWith({ ...GOOD_BATCHES, 'B6.csv': batch(6, { heat: 2 }) });
    const goodRunsOf = async (settings: { areAllGood?: true }) => {
      const { folder } = await bundleOf(files, settings);
      return (await checkRuns({ paths: [files], against: folder, scratch: scratchFolder() }))
        .goodRuns;
    };

    expect(await goodRunsOf({})).not.toContain('B6');
    expect(await goodRunsOf({ areAllGood: true })).toContain('B6');
  });

  it('is read in the good runs’ terms, whatever its units, categories or name', async () => {
    const against = await goodBundle();
    const converted = rowsOf(6).map(([minute, phase, temp, ...rest]) => [
      Number(minute) * 60,
      phase,
      (Number(temp) * 1.8 + 32).toFixed(3),
      ...rest,
    ]);
    const header = HEADER.replace('(min)', '(s)').replace('temp (°C)', 'Temp (°F)');

    expect(await checked(against, { 'B6.csv': batchText(converted, header) })).toMatchObject({
      B6: { verdict: 'normal', notCompared: [], soFar: null },
    });
    const rewritten = {
      'capitals.csv': batchText(rowsOf(6), HEADER.toUpperCase()),
      'headings.csv': `Clock,,Readings,,,\n${batch(7)}`,
      'stops.csv': batch(8, { valve: 'Open.' }),
    };
    for (const [name, text] of Object.entries(rewritten)) {
      expect(Object.values(await checked(against, { [name]: text })), name).toMatchObject([
        { verdict: 'normal', notCompared: [] },
      ]);
    }
    expect(
      await checked(against, {
        'B1.csv': batch(7, { valve: 'jammed' }),
        'B2.csv': GOOD_BATCHES['B2.csv'],
      }),
    ).toMatchObject({
      B1: { verdict: 'abnormal', signals: [{ name: 'valve', onset: { run: 'B1' } }] },
      B2: { verdict: 'normal', reason: 'It is one of the good runs.' },
    });
  });

  it('takes its row from a table of all the runs, whose other rows are no runs to check', async () => {
    const results = (last: number) =>
      `batch,yield\nB1,90.1\nB2,89.8\nB3,90.3\nB4,90.0\nB5,89.9\n${last ? `B6,${last}\n` : ''}`;
    const { folder } = await bundleOf(folderWith({ ...GOOD_BATCHES, 'lab.csv': results(0) }), {});
    const runs = await checked(folder, { 'B6.csv': batch(6), 'lab.csv': results(40) });

    expect(Object.keys(runs)).toEqual(['B6']);
    expect(runs.B6.signals).toMatchObject([{ name: 'yield', direction: 'low' }]);
  });

  it('is not cleared when its files cannot be read or hold other signals', async () => {
    const files = {
      'other.csv': 'time (min),cpu\n0,1\n1,2\n2,3\n3,1\n',
      'B7.parquet': 'PAR1 and then nothing of the kind',
    };

    expect(await checked(await goodBundle(), files)).toMatchObject({
      other: { verdict: 'not-comparable', reason: expect.stringContaining('It lacks 5 of') },
      'B7.parquet': { verdict: 'not-comparable' },
    });
  });

  it('needs a bundle of runs', async () => {
    const { folder } = await bundleOf(folderWith({ 'all.csv': batch(1) }), { after: '40' });

    await expect(checked(folder, GOOD_BATCHES)).rejects.toThrow('holds no good runs');
  });
});
