import { expect, test } from 'vitest';
import { rulesFrom } from './rules.ts';

test('rules are read in any spelling, and a name alone turns its rule on', () => {
  expect(
    rulesFrom([
      'debate-turns=10',
      'Speaking_Order=Round Robin',
      'anonymousSeats',
      'web-search=off',
    ]),
  ).toMatchObject({
    debateTurns: 10,
    speakingOrder: 'roundRobin',
    anonymousSeats: true,
    webSearch: false,
    openingWords: 200,
  });
});

test.each([
  ['__proto__=1', 'The rules are speaking-order'],
  ['opening-words=5', '--rule opening-words'],
  ['debate-turns=', '--rule debate-turns'],
])('%s is refused', (flag, message) => {
  expect(() => rulesFrom([flag])).toThrow(message);
});
