import type { ResultFlags } from '../../sessions/flags.ts';
import { runSession } from '../../sessions/run-session.ts';
import { resume } from '../../sessions/session-state.ts';

export function run(id: string, flags: ResultFlags): Promise<void> {
  return runSession(flags, async (api) => {
    await resume(api, id);
    return id;
  });
}
