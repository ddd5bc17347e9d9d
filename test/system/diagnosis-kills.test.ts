import { expect, test } from 'vitest';
import { diagnosisMachine } from '../../orchestrator/sessions/diagnosis/machine.ts';
import {
  providerServer,
  SERVED_MODELS,
  type ServedRequest,
} from '../support/models/provider-server.ts';
import { idIn, proposal, toolCall } from '../support/models/scripted-panel.ts';
import { PANEL } from '../support/models/scripted-seats.ts';
import { buildScript } from './support/build-script.ts';
import { pointsOfDeath, runThrough } from './support/kills.ts';

/** Only model seats debate and vote. These back the study's first choice, however often they are asked. */
function reply({ text }: ServedRequest) {
  if (text.includes('Vote on every'))
    return '{"stances":[{"hypothesis":"H1","stance":"support","reason":"It fits."}]}';
  if (text.includes('The seats answered')) return '{"merges":[]}';
  if (text.includes('Choose the next round')) return '{"round":"callVote","speakers":[]}';
  if (text.includes('Write the conclusion')) return 'The panel agrees on the cause.';
  if (!text.includes('tool_call_id'))
    return toolCall('metric', { signal: 'Feed rate', figure: 'max' });
  if (!text.includes('You cannot see the other seats'))
    return toolCall('submit', { summary: 'It holds.' });
  const results = text.slice(text.indexOf('tool_call_id')).replaceAll('\\n', '\n');
  const feed = proposal([idIn(results, 'highest value of Feed rate (mL/h) in B06')], {
    title: 'Feed rate was set too high',
    chain: [{ signal: 'Feed rate', direction: 'high' }],
  });
  return toolCall('submit', { proposals: [feed], summary: 'The feed.' });
}

const ordeal = {
  input: {
    question: 'Why was the titre low?',
    analysis: { suspect: ['B06'] },
    panel: {
      definition: { ...PANEL, kind: 'DIAGNOSIS', analysts: ['LEVEL', 'TIMING'] },
      models: [SERVED_MODELS.compatible],
    },
    review: true,
    participation: { inputBeforeDebateMinutes: 60, inputBeforeVoteMinutes: 60, peopleVote: true },
  },
  points: [...pointsOfDeath(diagnosisMachine.root), 'amid initialAnalysis', 'amid vote.casting'],
};

async function withoutIdsAndTimes(script: string, killed: boolean) {
  const { env } = await providerServer(reply);
  const { report, turns, logged } = await runThrough({ ...ordeal, script, env }, { killed });
  // Turns that are taken at once may be logged in any order.
  return {
    report: { ...report, session: null, createdAt: null, usage: null, cost: null },
    turns,
    logged: logged.toSorted(),
    calls: report.usage.calls,
  };
}

test('a diagnosis that is killed in every state gives the same report, with no turn twice', async () => {
  const script = await buildScript('dying-diagnosis.ts');
  const { calls, ...calm } = await withoutIdsAndTimes(script, false);
  expect(calm.report.hypotheses[0].title).toContain('Feed rate');
  expect(new Set(calm.logged).size).toBe(calm.logged.length);
  const { calls: callsWithKills, ...killed } = await withoutIdsAndTimes(script, true);
  expect(killed).toEqual(calm);
  // A turn that a kill cut short is taken again, and the report counts what both tries spent.
  expect(callsWithKills).toBeGreaterThanOrEqual(calls);
}, 1_200_000);
