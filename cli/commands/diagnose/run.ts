import { listInputFiles } from '../../../orchestrator/evidence/bundle/input-files.ts';
import { beginDiagnosis } from '../../sessions/begin-diagnosis.ts';
import { runSession } from '../../sessions/run-session.ts';
import { settingsFrom } from '../analyze/settings.ts';
import type { DiagnoseFlags } from './command.ts';

export async function run(paths: string[], flags: DiagnoseFlags): Promise<void> {
  const files = await listInputFiles(paths);
  await runSession(
    flags,
    await beginDiagnosis(flags, { part: 'files', files }, await settingsFrom(flags)),
  );
}
