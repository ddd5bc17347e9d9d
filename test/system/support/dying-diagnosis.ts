import { start } from '../../../cli/sessions/start.ts';
import { listInputFiles } from '../../../orchestrator/evidence/bundle/input-files.ts';
import { EXAMPLE_FILES } from '../../support/moothall.ts';
import { workUntilDeath } from './dying-worker.ts';

const [deaths, input] = process.argv.slice(2) as [string, string];

await workUntilDeath({
  kind: 'diagnosis',
  deaths,
  amid: ['initialAnalysis', 'vote.casting'],
  async begin(api) {
    const id = await api.mutateSession(
      '$input: DiagnosisInput!',
      'createDiagnosis(input: $input)',
      { input: JSON.parse(input) },
    );
    const files = await listInputFiles([EXAMPLE_FILES]);
    await start(api, id, { part: 'files', files }, { step() {}, status() {} });
    return id;
  },
});
