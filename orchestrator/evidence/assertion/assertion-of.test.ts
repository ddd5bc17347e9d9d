import { describe, expect, test } from 'vitest';
import type { Clock } from '../../../schema/domain/data/clock.ts';
import { timeOnClock } from '../assemble/time/typed-time.ts';
import { assertionOf } from './assertion-of.ts';

const [FEED, OXYGEN, DROP, TITRE] = ['Feed rate (mL/h)', 'DO (%)', 'pressure_drop', 'Titre (g/L)'];
const hours: Clock = { unit: 'h', zero: 'the first sample' };
/** Its time 0 is 22:00 on the wall. */
const dated: Clock = {
  unit: 'min',
  zero: 'the first sample',
  origin: { epochMs: Date.parse('2026-03-16T21:00Z'), zone: 'Europe/Berlin' },
  recording: { whole: { from: 0, until: 3000 }, stretch: { from: 660, until: 720 } },
};

function read(title: string, more = {}, clock = hours) {
  const signals = [FEED, OXYGEN, DROP, TITRE].map((name) => ({ name }));
  const bundle = { dataset: { signals, clock }, summary: { target: { signal: TITRE } } };
  return assertionOf({ title, because: 'I saw it.', signals: [], ...more }, bundle as never);
}

test.each([
  ['Feed rate was too high between 30 and 40 h', [FEED, 'high', 30, 40]],
  ['The feed dropped from 90 min to 2.5 hours', [FEED, 'low', 1.5, 2.5]],
  ['Titre fell because feed rate rose after 32,5 h', [FEED, 'high', 32.5]],
  ['DO fell because the feed was stuck high, hours 30-40', [FEED, 'high', 30, 40]],
  ['We do think that pressure drop was noisy before day 2', [DROP, 'unsteady', undefined, 48]],
  ['Pressure drop did it', [DROP]],
  ['Feed rate went from 30 to 40 mL/h for 2 to 3 h', [FEED]],
  ['DO was not high', [OXYGEN]],
  ['Feed rate was low, so DO rose', [FEED, 'low']],
])('reads “%s”', (title, [signal, direction, from, until]) => {
  expect(read(title)).toEqual({ signal, direction, from, until });
});

test('names no signal where the text has none but the target', () => {
  expect(read('The titre fell after the night shift came on')).toBeNull();
});

test('takes a field before the title, and the title before the reasons', () => {
  const because = 'DO was low from 1 h to 2 h. The feed was high.';
  expect(read('A pump fault', { because })).toEqual({
    signal: OXYGEN,
    direction: 'low',
    from: 1,
    until: 2,
  });
  expect(read('The pump ran too fast after 5 h', { because, signals: [FEED] })).toEqual({
    signal: FEED,
    direction: 'high',
    from: 5,
  });
  expect(read('Feed was high after 5 h', { direction: 'flat', until: 0 })).toEqual({
    signal: FEED,
    direction: 'flat',
    until: 0,
  });
});

describe('on a dated recording', () => {
  test.each([
    ['from 09:22 to 09:40', 682, 700],
    ['from 08:22 to 08:40 UTC', 682, 700],
    ['between 23:50 and 00:10 on 2026-03-17', 1550, 1570],
    ['2026-03-17 09:22 - 2026-03-17T09:00Z', 682, 720],
    ['after 9:22 am', 682, undefined],
  ])('reads “%s”', (words, from, until) => {
    expect(read(`DO was low ${words}`, {}, dated)).toEqual({
      signal: OXYGEN,
      direction: 'low',
      from,
      until,
    });
  });

  test.each(['30', '2 h', '03/04/2026 09:00', 'soon'])('does not guess at “%s”', (typed) => {
    expect(timeOnClock(dated, typed)).toBeNull();
  });
});

test('a typed number is in the clock’s unit, and another kind of unit is no time', () => {
  expect(['32.5', '1,200', '5 kg', '09:22'].map((typed) => timeOnClock(hours, typed))).toEqual([
    32.5,
    1200,
    null,
    null,
  ]);
});
