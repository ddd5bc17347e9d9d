import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decisionMachine } from '../../orchestrator/decision/machine.ts';
import { moothall } from '../support/moothall.ts';
import { providerServer, SERVED_MODELS, type ServedStep } from '../support/provider-server.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PANEL, QUESTION, replyTo } from '../support/scripted-seats.ts';

const script = join(import.meta.dirname, 'support/dying-decision.ts');
const INPUT = JSON.stringify({
  question: QUESTION,
  panel: { definition: { ...PANEL, kind: 'DECISION' }, models: [SERVED_MODELS.compatible] },
  rules: { explorationTurns: 2, debateTurns: 2, convergenceTurns: 2 },
  participation: { inputBeforeDebateMinutes: 60, inputBeforeVoteMinutes: 60, peopleVote: true },
});

/** Every state in which a process can be found. Nobody plans the openings, or the answers to people. */
function pointsOfDeath(node = decisionMachine.root): string[] {
  const name = node.path.join('.');
  if (name === 'opening.planning' || name === 'answers.planning') return [];
  if (node.invoke.length > 0) return [`before ${name}`, `after ${name}`];
  return node.tags.includes('waiting')
    ? [`in ${name}`]
    : Object.values(node.states).flatMap(pointsOfDeath);
}

test('a decision that is killed in every state loses and repeats no turn', async () => {
  const points = [...pointsOfDeath(), 'amid commit', 'amid vote.casting'];
  const models = await providerServer(
    ({ text }) => replyTo(JSON.parse(text)) as Promise<ServedStep>,
  );

  async function runToTheEnd(diedAt: string[]) {
    const folder = scratchFolder();
    const [deaths, out] = [join(folder, 'deaths'), join(folder, 'out')];
    const env = { ...models.env, MOOTHALL_DATA: join(folder, 'data') };
    writeFileSync(deaths, diedAt.map((point) => `${point}\n`).join(''));
    let ending;
    do ending = await moothall([deaths, INPUT], { script, env });
    while (ending.signal === 'SIGKILL');
    expect(ending).toMatchObject({ code: 0, stderr: '' });
    expect(readFileSync(deaths, 'utf8').trim().split('\n').toSorted()).toEqual(points.toSorted());

    expect(await moothall(['resume', ending.stdout, '--out', out], { env })).toMatchObject({
      code: 0,
    });
    expect(await moothall(['verify', out])).toMatchObject({ code: 0 });
    const read = (name: string) => JSON.parse(readFileSync(join(out, name), 'utf8'));
    const logged = read('audit/log.json').flatMap(
      ({ event }: { event: { type: string; key: string } }) =>
        event.type === 'turn' ? event.key : [],
    );
    const { recommendation, votes, people } = read('report.json');
    return {
      turns: read('debate.json').turns,
      logged,
      recommendation,
      votes,
      people: people.count,
    };
  }

  const calm = await runToTheEnd(points);
  expect(calm.people).toMatchObject({ outOf: 1, winner: 'O1' });
  expect(await runToTheEnd([])).toEqual(calm);
}, 1_200_000);
