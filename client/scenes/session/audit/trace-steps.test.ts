import { expect, test } from 'vitest';
import { traceSteps } from './trace-steps.ts';

const lines = (...entries: object[]) =>
  entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');

test('a failed call is shown, and one that worked is left to its reply', () => {
  const attempt = { type: 'attempt', model: 'm' };
  expect(traceSteps(lines({ ...attempt, error: 'HTTP 529' }, { ...attempt, error: null }))).toEqual(
    [{ title: 'A call to m failed', text: 'HTTP 529', isFault: true }],
  );
});

test('an entry of another type is shown whole, and a half-written line not at all', () => {
  const entry = { type: 'python', code: 'print(1)' };
  const steps = traceSteps(`${lines(entry)}{"type":"rep`);
  expect(steps.map(({ text }) => JSON.parse(text))).toEqual([entry]);
});
