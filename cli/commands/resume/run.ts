import { InputError } from '../../../schema/domain/input-error.ts';
import type { ResultFlags } from '../../sessions/flags.ts';
import { runSession } from '../../sessions/run-session.ts';
import { command, stateOf } from '../../sessions/session-state.ts';

export function run(id: string, flags: ResultFlags): Promise<void> {
  return runSession(flags, async (api) => {
    const { status } = await stateOf(api, id);
    if (status === 'DRAFT')
      throw new InputError(`Session ${id} never started. Run its command again.`);
    // A session whose process was killed still counts as running, and needs only a worker.
    if (status !== 'RUNNING' && status !== 'CONCLUDED') await command(api, id, 'resume');
    return id;
  });
}
