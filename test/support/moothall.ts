import { join } from 'node:path';
import { startProgram, type ProcessResult, type Started } from './program.ts';

export const ROOT = join(import.meta.dirname, '../..');
export const EXAMPLE_FILES = join(ROOT, 'examples/fermentation/files');

export const BUILT = join(ROOT, 'dist/cli/main.js');

/** The launcher, which tests leave out, gives a command such a cache. */
export const NODE_COMPILE_CACHE = join(ROOT, 'node_modules/.cache/moothall/compiled');

export interface RunOptions {
  /** The only variables that it gets, beside PATH and HOME: never the developer's own keys. */
  env?: Record<string, string>;
  cwd?: string;
  script?: string;
  /** A command that runs it, such as `strace`. */
  under?: string[];
}

export function startMoothall(
  args: string[],
  { env, cwd, under = [], script = BUILT }: RunOptions = {},
): Started {
  const { PATH, HOME } = process.env;
  const [program, ...rest] = [...under, process.execPath, script, ...args];
  return startProgram(program!, rest, {
    env: { PATH, HOME, NODE_COMPILE_CACHE, ...env },
    cwd,
  });
}

/** Runs the command line to its end. */
export function moothall(args: string[], options: RunOptions = {}): Promise<ProcessResult> {
  return startMoothall(args, options).ended;
}
