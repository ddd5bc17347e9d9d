import { describe, expect, test } from 'vitest';
import { seeded } from '../../../../bench/eval/synthetic/random.ts';
import { typedTime } from '../../../../schema/domain/facts/time-words.ts';
import {
  analysed,
  csv,
  type Files,
  type Settings,
} from '../../../../test/support/data/run-files.ts';

const stamp = (minutes: number) =>
  new Date(Date.UTC(2026, 2, 10, 0, minutes)).toISOString().slice(0, 16);

/** The flow is high in rows 50 to 64, and the valve is low from row 195 on. */
function pump(header: string, time: (row: number) => string | number, unit = '') {
  const { noise } = seeded(1);
  const table = csv(`${header},valve,flow${unit}`, 240, (row) => [
    time(row),
    (50 + noise(1) - (row >= 195 ? 10 : 0)).toFixed(1),
    (20 + noise(1) + (row >= 50 && row < 65 ? 40 : 0)).toFixed(1),
  ]);
  return { 'pump.csv': table };
}
const shift = pump('time', (row) => stamp(480 + 2 * row));
const tenDays = pump('time', (row) => stamp(60 * row));
const daily = pump('date', (row) => stamp(1440 * row).slice(0, 10));
const night = pump('time', (row) => stamp(1200 + 2 * row).slice(11));
const elapsed = pump('time (min)', (row) => row);

async function asked(files: Files, question: string, settings: Settings = {}) {
  const { summary, comparison } = await analysed(files, { question, ...settings });
  const { from, until } = summary.clock.recording!.stretch;
  const stretch = [from, until]
    .map((time) => typedTime(summary.clock, time).replace(/^2026-|Z$/g, ''))
    .join(' ');
  const remarks = summary.doubts.map(({ message }) => message).join(' ');
  return { stretch, remarks, comparison, chosenBy: summary.suspectChosenBy };
}

describe('a time in the question', () => {
  test.each<[string, string, Files]>([
    ['Why did the valve drop after 14:30?', '03-10T14:30 03-10T15:58', shift],
    ['Why did it drop after 15:30 CET?', '03-10T14:30 03-10T15:58', shift],
    ['It was fine until 2:30pm. Why?', '03-10T14:30 03-10T15:58', shift],
    ['What happened between 10:00 and 11:00?', '03-10T10:00 03-10T11:00', shift],
    ['What happened 9-10am?', '03-10T09:00 03-10T10:00', shift],
    ['What happened between 11 and 1 pm?', '03-10T11:00 03-10T13:00', shift],
    ['Why was it high before 10:30?', '03-10T08:00 03-10T10:30', shift],
    ['The pump tripped at 09:45. Why?', '03-10T09:40 03-10T10:08', shift],
    ['What happened on 12 March?', '03-12T00:00 03-12T23:00', tenDays],
    ['What happened on Sunday?', '03-15T00:00 03-15T23:00', tenDays],
    ['What happened on 12/03/2026?', '03-12T00:00 03-12T23:00', tenDays],
    ['Why was it worse on the 12th than on the 11th?', '03-12T00:00 03-12T23:00', tenDays],
    ['What happened March 12-13?', '03-12T00:00 03-13T23:00', tenDays],
    ['What happened from 02:00 to 16:00 on March 12th?', '03-12T02:00 03-12T16:00', tenDays],
    ['What happened from 12 March 02:00 to 13 March 04:00?', '03-12T02:00 03-13T04:00', tenDays],
    ['Why is it low since the service on 18 March?', '03-18T00:00 03-19T23:00', tenDays],
    ['Why was it high in May?', '05-01T00:00 05-31T00:00', daily],
    ['Why did it drop on 21 September?', '09-21T00:00 11-04T00:00', daily],
    ['What happened between 23:00 and 01:00?', '23:00 25:00', night],
    ['What happened between 0.75 and 1.25 h?', '45 75', elapsed],
  ])('marks a stretch in “%s”', async (question, expected, files) => {
    const { stretch, remarks, chosenBy } = await asked(files, question);
    expect([stretch, chosenBy]).toEqual([expected, 'question']);
    expect(remarks).toContain('Took the stretch from the question');
  });

  test.each<[string, string, Files]>([
    ['What happened after 14:30?', 'more than once', tenDays],
    ['What happened on Thursday?', 'more than once', tenDays],
    ['What happened on 05/06/2026?', 'more than once', daily],
    ['Why did it drop at 18:00?', 'no such time', shift],
    ['Why did it drop after 14:30 IST?', 'no such time', shift],
    ['What happened on 10 March?', 'too little', shift],
    ['What happened at 10:00 and 14:30?', 'not clear', shift],
    ['It held until 14:30, then dropped, why?', 'not clear', shift],
  ])('marks none in “%s”, and the reason is given', async (question, reason, files) => {
    const { remarks, chosenBy } = await asked(files, question);
    expect(chosenBy).toBe('mostUnusual');
    expect(remarks).toContain(reason);
  });

  test.each<[string, Files]>([
    ['We changed the filter at 09:00. Why did the valve drop?', shift],
    ['It was fine on 12 March. What went wrong?', tenDays],
    ['Why did the 12th pump fail?', tenDays],
    ['Why is lot 2026-03-12 bad?', tenDays],
    ['Why does the 1:10 dilution fail?', night],
    ['Why was it low for 90 min?', elapsed],
    ['Why does it time out after 30 s?', pump('time (s)', (row) => row, ' time (ms)')],
  ])('is not when the trouble was in “%s”', async (question, files) => {
    expect(await asked(files, question)).toMatchObject({ chosenBy: 'mostUnusual', remarks: '' });
  });

  test('makes one recording of a logger’s daily files', async () => {
    const [header, ...rows] = tenDays['pump.csv'].trim().split('\n');
    const days = Array.from({ length: 10 }, (_, day) => [
      `log${day}.csv`,
      [header, ...rows.slice(24 * day, 24 * day + 24)].join('\n'),
    ]);
    const { stretch } = await asked(Object.fromEntries(days), 'What happened on 15 March?');
    expect(stretch).toBe('03-15T00:00 03-15T23:00');
  });

  test('gives way to --after', async () => {
    const result = await asked(shift, 'What happened at 09:45?', { after: '2026-03-10 15:00' });
    expect(result).toMatchObject({ stretch: '03-10T15:00 03-10T15:58', remarks: '' });
  });

  test('says which change the slices are to explain', async () => {
    const { noise } = seeded(2);
    const orders = csv('time,region,app,orders', 240 * 6, (row) => {
      const [hour, region] = [Math.floor(row / 6), ['eu', 'us', 'asia'][row % 3]!];
      const isOut = region === 'eu' && hour >= 200 && hour < 210;
      const isLow = region === 'us' && hour >= 120 && hour < 144;
      const count = (1000 + noise(20)) * (isOut ? 0.1 : isLow ? 0.7 : 1);
      return [stamp(hour * 60), region, 'xy'[row % 2]!, Math.round(count)];
    });
    const { comparison } = await asked(
      { 'orders.csv': orders },
      'Why did orders drop on 15 March?',
    );
    expect(comparison.segments).toMatchObject([{ where: { region: 'us' } }]);
  });
});
