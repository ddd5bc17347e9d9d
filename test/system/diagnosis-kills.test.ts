import { expect, test } from 'vitest';
import { diagnosisMachine } from '../../orchestrator/diagnosis/machine.ts';
import { pointsOfDeath, runThrough } from './support/kills.ts';

const ordeal = {
  script: 'dying-diagnosis.ts',
  input: {
    question: 'Why was the titre low?',
    analysis: { suspect: ['B06'] },
    review: true,
    participation: { inputBeforeDebateMinutes: 60, inputBeforeVoteMinutes: 60, peopleVote: true },
  },
  points: [...pointsOfDeath(diagnosisMachine.root), 'amid initialAnalysis', 'amid vote.casting'],
};

async function withoutIdsAndTimes(killed: boolean) {
  const { report, turns, logged } = await runThrough(ordeal, { killed });
  // Turns that are taken at once may be logged in any order.
  return {
    report: { ...report, session: null, createdAt: null },
    turns,
    logged: logged.toSorted(),
  };
}

test('a diagnosis that is killed in every state gives the same report, with no turn twice', async () => {
  const calm = await withoutIdsAndTimes(false);
  expect(calm.report.hypotheses[0].title).toContain('Feed rate');
  expect(new Set(calm.logged).size).toBe(calm.logged.length);
  expect(await withoutIdsAndTimes(true)).toEqual(calm);
}, 1_200_000);
