import { expect, test } from 'vitest';
import { seeded } from '../bench/eval/synthetic/random.ts';
import { chainInWords, judgeStep } from '../schema/domain/diagnosis/chain.ts';
import { bundleOf, csv, folderWith } from './support/data/run-files.ts';
import { debateInMemory } from './support/sessions/debate-in-memory.ts';

test.each<[string, (melt: number, cavity: string) => boolean]>([
  ['melt was high', (melt) => melt > 233],
  ['melt was outside a band', (melt) => Math.abs(melt - 230) > 4],
  ['cavity was “C”', (_, cavity) => cavity === 'C'],
])('a chain says that %s, and that more runs failed', async (cause, isAtRisk) => {
  const { noise, pick } = seeded(1);
  const parts = csv('part,melt,cavity,inspection', 400, (row) => {
    const [melt, cavity] = [230 + noise(3), 'ABCD'[pick(4)]!];
    const fails = pick(20) < (isAtRisk(melt, cavity) ? 14 : 1);
    return [`P${row}`, melt.toFixed(1), cavity, fails ? 'fail' : 'pass'];
  });
  const bundle = await bundleOf(folderWith({ 'parts.csv': parts }), {});
  const { report } = await debateInMemory(bundle);
  expect(chainInWords(report.hypotheses[0]!.chain!)).toBe(
    `${cause}, then inspection showed more failures.`,
  );

  const [first, last] = bundle.comparison.findings[0]!.chain;
  expect(judgeStep(last!, [first!], bundle.comparison)).toMatchObject({
    value: { did: 'showed more failures' },
  });
});
