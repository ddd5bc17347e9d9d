import { join } from 'node:path';
import { PATHS } from '../../../orchestrator/evidence/bundle/format/layout.ts';
import { openBundle } from '../../../orchestrator/evidence/bundle/open-bundle.ts';
import { beginDiagnosis } from '../../sessions/begin-diagnosis.ts';
import type { DebateFlags } from '../../sessions/flags.ts';
import { runSession } from '../../sessions/run-session.ts';

export async function run(folder: string, flags: DebateFlags): Promise<void> {
  const bundle = await openBundle(folder);
  const files = [PATHS.manifest, ...bundle.files].map((name) => ({
    name,
    path: join(folder, name),
  }));
  await runSession(flags, await beginDiagnosis(flags, { part: 'bundle', files }));
}
