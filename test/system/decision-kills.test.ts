import { expect, test } from 'vitest';
import { decisionMachine } from '../../orchestrator/sessions/decision/machine.ts';
import {
  providerServer,
  SERVED_MODELS,
  type ServedStep,
} from '../support/models/provider-server.ts';
import { PANEL, QUESTION, replyTo } from '../support/models/scripted-seats.ts';
import { buildScript } from './support/build-script.ts';
import { pointsOfDeath, runThrough } from './support/kills.ts';

const input = {
  question: QUESTION,
  panel: { definition: { ...PANEL, kind: 'DECISION' }, models: [SERVED_MODELS.compatible] },
  rules: { explorationTurns: 2, debateTurns: 2, convergenceTurns: 2 },
  participation: { inputBeforeDebateMinutes: 60, inputBeforeVoteMinutes: 60, peopleVote: true },
};

/** Nobody plans the openings, or the answers to people. */
const NEVER_ENTERED = / (opening|answers)\.planning$/;
const points = [
  ...pointsOfDeath(decisionMachine.root).filter((point) => !NEVER_ENTERED.test(point)),
  'amid commit',
  'amid vote.casting',
];

test('a decision that is killed in every state loses and repeats no turn', async () => {
  const { env } = await providerServer(
    ({ text }) => replyTo(JSON.parse(text)) as Promise<ServedStep>,
  );

  const script = await buildScript('dying-decision.ts');

  async function outcome(killed: boolean) {
    const { report, ...record } = await runThrough({ script, input, points, env }, { killed });
    const { recommendation, votes, people } = report;
    return { ...record, recommendation, votes, people: people.count };
  }

  const calm = await outcome(false);
  expect(calm.people).toMatchObject({ outOf: 1, winner: 'O1' });
  expect(await outcome(true)).toEqual(calm);
}, 1_200_000);
