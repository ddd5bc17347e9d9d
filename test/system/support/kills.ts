import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { AnyStateNode } from 'xstate';
import { moothall } from '../../support/moothall.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { storedStates } from '../../support/sessions/machine-states.ts';

/** Where a process can be found: just before and after the work of a state, and in each wait. */
export function pointsOfDeath(root: AnyStateNode): string[] {
  return storedStates(root).flatMap(({ name, waits }) =>
    waits ? [`in ${name}`] : [`before ${name}`, `after ${name}`],
  );
}

interface KillScenario {
  /** A built module that calls `workUntilDeath`. */
  script: string;
  input: object;
  points: string[];
  env?: Record<string, string>;
}

/** Runs one session to its verified output folder, killed at every point or at none. */
export async function runThrough(
  { script, input, points, env: variables }: KillScenario,
  { killed }: { killed: boolean },
) {
  const folder = scratchFolder();
  const [deaths, out] = [join(folder, 'deaths'), join(folder, 'out')];
  const env = { ...variables, MOOTHALL_DATA: join(folder, 'data') };
  writeFileSync(deaths, killed ? '' : `${points.join('\n')}\n`);

  let ending;
  do
    ending = await moothall([deaths, JSON.stringify(input)], {
      script,
      env,
    });
  while (ending.signal === 'SIGKILL');
  expect(ending).toMatchObject({ code: 0, stderr: '' });
  expect(readFileSync(deaths, 'utf8').trim().split('\n').toSorted()).toEqual(points.toSorted());

  expect(await moothall(['resume', ending.stdout, '--out', out], { env })).toMatchObject({
    code: 0,
  });
  const verified = await moothall(['verify', out]);
  expect(verified.code, verified.stdout + verified.stderr).toBe(0);
  const read = (name: string) => JSON.parse(readFileSync(join(out, name), 'utf8'));
  const logged: string[] = read('audit/log.json').flatMap(
    ({ event }: { event: { type: string; key: string } }) =>
      event.type === 'turn' ? event.key : [],
  );
  return { report: read('report.json'), turns: read('debate.json').turns, logged };
}
