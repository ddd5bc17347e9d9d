import { expect, test } from 'vitest';
import { withFrame } from './live-turns.ts';

const frame = (key: string, offset: number, text: string, activity: string | null = null) => ({
  key,
  seatId: key,
  sealed: false,
  done: false,
  offset,
  text,
  activity,
});
const after = (...frames: ReturnType<typeof frame>[]) => frames.reduce(withFrame, []);

test('turns grow side by side, each in its place', () => {
  const turns = after(frame('a', 0, 'It '), frame('b', 0, 'No'), frame('a', 3, 'ran hot'));
  expect(turns.map(({ text }) => text)).toEqual(['It ran hot', 'No']);
});

test('the text so far, sent again after a retry or a reconnection, is not doubled', () => {
  expect(after(frame('a', 0, 'It ran'), frame('a', 0, 'It ran hot'))[0]?.text).toBe('It ran hot');
});

test('an activity is listed once, however many frames carry it', () => {
  const [turn] = after(frame('a', 0, '', 'pH'), frame('a', 0, 'x', 'pH'), frame('a', 1, '', 'DO'));
  expect(turn?.activities).toEqual(['pH', 'DO']);
});
