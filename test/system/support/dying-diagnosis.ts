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
    const upload = { part: 'files', files: await listInputFiles([EXAMPLE_FILES]) } as const;
    return start(
      api,
      { kind: 'Diagnosis', input: JSON.parse(input), team: undefined, upload },
      { step() {}, status() {} },
    );
  },
});
