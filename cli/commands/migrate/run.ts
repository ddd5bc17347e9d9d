import { openRuntime } from '../../../orchestrator/runtime/runtime.ts';
import { counted, listed } from '../../../schema/domain/wording.ts';
import { printResult } from '../../output.ts';
import { readSettings } from '../../settings.ts';

export async function run(): Promise<void> {
  const { dataFolder, databaseUrl } = readSettings();
  const runtime = await openRuntime({ dataFolder, databaseUrl });
  await runtime.close();

  const { migrated } = runtime;
  printResult(
    migrated.length === 0
      ? 'The database is up to date.'
      : `Applied ${counted(migrated.length, 'migration')}: ${listed(migrated)}.`,
  );
}
