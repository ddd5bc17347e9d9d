import { listInputFiles } from '../../../orchestrator/evidence/bundle/input-files.ts';
import { panelInput } from '../../sessions/panel-choice.ts';
import { runSession } from '../../sessions/run-session.ts';
import { start } from '../../sessions/start.ts';
import type { DecideFlags } from './command.ts';
import { rulesFrom } from './rules.ts';

/** `round-robin` or `roundRobin` as the API spells it: `ROUND_ROBIN`. */
function asEnum(value: string): string {
  return value.replaceAll(/-|(?=[A-Z])/g, '_').toUpperCase();
}

export async function run(question: string, flags: DecideFlags): Promise<void> {
  const rules = rulesFrom(flags.rule ?? []);
  const files = flags.file ? await listInputFiles(flags.file) : [];
  const input = {
    question,
    goal: flags.goal && asEnum(flags.goal),
    background: flags.background,
    successCriteria: flags.criterion,
    options: flags.option,
    rules: { ...rules, speakingOrder: asEnum(rules.speakingOrder) },
    followsId: flags.follows,
    ...(await panelInput('decision', flags)),
  };
  const upload = { part: 'files', files } as const;
  await runSession(flags, (api, progress) =>
    start(api, { kind: 'Decision', input, team: flags.team, upload }, progress),
  );
}
