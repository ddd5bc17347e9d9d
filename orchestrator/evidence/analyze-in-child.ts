import { fork } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { InputError } from '../../schema/domain/input-error.ts';
import { siblingModule } from '../sibling-module.ts';
import type { AnalysisRequest } from './bundle/build-bundle.ts';
import { publishBundle } from './bundle/publish.ts';

export interface AnalysisCaps {
  memoryMb: number;
  seconds: number;
}

export interface ChildRequest extends AnalysisRequest {
  /** Kills the child. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  caps?: Partial<AnalysisCaps>;
}

/** What the parent sends, once. */
export type ChildJob = Omit<AnalysisRequest, 'onProgress'> & { memoryMb: number; parent: number };

export type ChildMessage = { progress: string } | { inputError: string };

/** The parsers get none of the keys and passwords in our environment. */
const INHERITED = ['PATH', 'TMPDIR', 'TEMP', 'SystemRoot', 'NODE_COMPILE_CACHE'];
const DEFAULT_CAPS: AnalysisCaps = { memoryMb: 4096, seconds: 600 };

/** Files to bundle, in a process of its own: a parser that hangs or dies takes nothing with it. */
export function analyzeInChild(request: ChildRequest): Promise<void> {
  return publishBundle(request.out, (out) => buildInChild({ ...request, out }));
}

async function buildInChild(request: ChildRequest): Promise<void> {
  const { paths, settings, out, signal, onProgress } = request;
  const { memoryMb, seconds } = { ...DEFAULT_CAPS, ...request.caps };
  signal?.throwIfAborted();
  const child = fork(siblingModule('analyze-child', import.meta.url), {
    execArgv: [`--max-old-space-size=${memoryMb}`],
    env: Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const heard = { progress: 'Starting', inputError: '' };
  child.on('message', (message: ChildMessage) => {
    Object.assign(heard, message);
    if ('progress' in message) onProgress?.(message.progress);
  });
  // A child that has died cannot be sent its job, and its exit says why.
  child.send(
    { paths, settings, out, memoryMb, parent: process.pid } satisfies ChildJob,
    () => undefined,
  );

  const timeout = AbortSignal.timeout(seconds * 1000);
  const stop = signal ? AbortSignal.any([signal, timeout]) : timeout;
  const kill = (): boolean => child.kill('SIGKILL');
  stop.addEventListener('abort', kill);
  const [stderr] = await Promise.all([
    child.stderr ? text(child.stderr) : '',
    once(child, 'close'),
  ]);
  stop.removeEventListener('abort', kill);

  signal?.throwIfAborted();
  if (heard.inputError) throw new InputError(heard.inputError);
  if (child.exitCode === 0) return;
  const stopped = (why: string): InputError =>
    new InputError(`${heard.progress}: ${why}, and was stopped. Give fewer or smaller files.`);
  if (timeout.aborted) throw stopped(`analysis passed its limit of ${seconds} s`);
  if (child.signalCode === 'SIGKILL' || /out of memory/i.test(stderr)) {
    throw stopped(`analysis ran out of memory (its limit is ${memoryMb} MB)`);
  }
  if (child.signalCode)
    throw new InputError(
      `${heard.progress}: analysis crashed (${child.signalCode}). The file may be damaged.`,
    );
  throw new Error(`Analysis failed. ${heard.progress}: ${stderr}`);
}
