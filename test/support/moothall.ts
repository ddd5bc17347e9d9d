import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const EXAMPLE_FILES = join(ROOT, 'examples/fermentation/files');

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export interface Started {
  process: ChildProcess;
  ended: Promise<Ending>;
  /** Waits for the output to match, and gives the first group. Fails if the process ends first. */
  printed(pattern: RegExp): Promise<string>;
}

export interface Place {
  /** The only variables that it gets, beside PATH and HOME: never the developer's own keys. */
  env?: Record<string, string>;
  cwd?: string;
  script?: string;
}

export function startMoothall(
  args: string[],
  { env, cwd, script = join(ROOT, 'cli/main.ts') }: Place = {},
): Started {
  const { PATH, HOME } = process.env;
  const child = spawn(process.execPath, [script, ...args], { env: { PATH, HOME, ...env }, cwd });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => {
      output[stream] += text;
      child.emit('printed');
    });
  }
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));

  async function printed(pattern: RegExp): Promise<string> {
    for (let hasEnded = false; ;) {
      const match = pattern.exec(output.stdout + output.stderr);
      if (match) return match[1] ?? match[0];
      if (hasEnded)
        throw new Error(`It ended without printing ${pattern}:\n${output.stdout}${output.stderr}`);
      hasEnded = await Promise.race([
        once(child, 'printed').then(() => false),
        ended.then(() => true),
      ]);
    }
  }
  return { process: child, ended, printed };
}

/** Runs the command line to its end. */
export function moothall(args: string[], place: Place = {}): Promise<Ending> {
  return startMoothall(args, place).ended;
}
