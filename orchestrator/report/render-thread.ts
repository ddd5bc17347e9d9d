import { parentPort } from 'node:worker_threads';
import type { RenderJob } from './render-in-thread.ts';
import { renderOutcome } from './render-outcome.ts';

// A failure ends the thread, and reaches its parent as an error.
parentPort?.on('message', ({ outcome, format, afterwards }: RenderJob) => {
  void renderOutcome(outcome, format, afterwards).then((content) =>
    parentPort?.postMessage(content, []),
  );
});
