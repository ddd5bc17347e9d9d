import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../schema/domain/input-error.ts';
import { siblingModule } from '../sibling-module.ts';
import type { ChildJob, ChildMessage } from './analyze-in-child.ts';
import { buildBundle } from './bundle/build-bundle.ts';

function tell(message: ChildMessage): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

// Ctrl-C reaches the whole process group. The watchdog sees the parent go, and clears up first.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

const [job] = (await once(process, 'message')) as [ChildJob];
new Worker(siblingModule('analyze-watchdog', import.meta.url), { workerData: job }).unref();
try {
  await buildBundle({ ...job, onProgress: (progress) => void tell({ progress }) });
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  await tell({ inputError: error.message });
}
