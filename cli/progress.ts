import spinner from 'yocto-spinner';
import { printNote, withoutControlCodes } from './output.ts';

export interface Progress {
  /** A step that is worth a line of its own. */
  step(line: string): void;
  /** What is happening now. Only a terminal shows it. */
  status(line: string): void;
}

/** Runs `work` with progress on stderr: a spinner on a terminal, and plain lines elsewhere. */
export async function withProgress<T>(work: (progress: Progress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work({ step: printNote, status: () => undefined });

  const current = spinner({ handleSignals: false }).start();
  try {
    return await work({
      step(line) {
        current.clear();
        printNote(line);
      },
      status(line) {
        current.text = withoutControlCodes(line);
      },
    });
  } finally {
    current.stop();
  }
}
