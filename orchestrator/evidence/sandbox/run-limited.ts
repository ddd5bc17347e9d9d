import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Writable, type Readable } from 'node:stream';

export interface LimitedCommand {
  program: string;
  arguments: readonly string[];
  folder?: string;
  stdin: string;
  /** What the child can read from file descriptor 3. */
  sideInput?: Uint8Array;
  timeoutMs: number;
  /** For each of stdout and stderr. A child that writes more is killed. */
  mostOutputBytes: number;
  signal?: AbortSignal;
}

export interface LimitedRun {
  stdout: string;
  stderr: string;
  ending: 'finished' | 'failed' | 'timedOut' | 'tooMuchOutput';
  durationMs: number;
}

/** Runs a child that has none of our environment but PATH, and is gone when this settles. */
export async function runLimited(command: LimitedCommand): Promise<LimitedRun> {
  const { signal } = command;
  signal?.throwIfAborted();
  const started = performance.now();
  const child = spawn(command.program, command.arguments, {
    cwd: command.folder,
    env: { PATH: process.env.PATH },
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });

  let stoppedFor: LimitedRun['ending'] | undefined;
  const stop = (reason: LimitedRun['ending']): void => {
    stoppedFor ??= reason;
    child.kill('SIGKILL');
  };
  const abort = (): void => stop('failed');
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(() => stop('timedOut'), command.timeoutMs);

  const stdout = collect(child.stdout, command.mostOutputBytes, () => stop('tooMuchOutput'));
  const stderr = collect(child.stderr, command.mostOutputBytes, () => stop('tooMuchOutput'));
  feed(child.stdin, command.stdin);
  feed(child.stdio[3], command.sideInput ?? '');

  try {
    await once(child, 'close');
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
  signal?.throwIfAborted();
  return {
    stdout: stdout(),
    stderr: stderr(),
    ending: stoppedFor ?? (child.exitCode === 0 ? 'finished' : 'failed'),
    durationMs: Math.round(performance.now() - started),
  };
}

function collect(stream: Readable, mostBytes: number, onTooMuch: () => void): () => string {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on('data', (chunk: Buffer) => {
    if (bytes < mostBytes) chunks.push(chunk.subarray(0, mostBytes - bytes));
    bytes += chunk.length;
    if (bytes > mostBytes) onTooMuch();
  });
  return () => Buffer.concat(chunks).toString();
}

function feed(pipe: unknown, content: string | Uint8Array): void {
  if (!(pipe instanceof Writable)) throw new TypeError('The child has no such pipe.');
  // A child may die without reading, and then its exit tells us more than the broken pipe.
  pipe.on('error', () => undefined).end(content);
}
