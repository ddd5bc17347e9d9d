import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './moothall.ts';

export interface Page {
  name: string;
  /** The commands of each `sh` block, one a line, without comments. */
  blocks: string[][];
  /** The `moothall …` commands that its sentences and tables mention. */
  mentions: string[];
}

function commandsIn(block: string): string[] {
  const lines = block.replaceAll(/\s*\\\n\s*/g, ' ').split('\n');
  return lines
    .map((line) => line.replace(/(^|\s+)#.*/, '').replace('node bin/moothall.js', 'moothall'))
    .filter(Boolean);
}

export function manual(): Page[] {
  return globSync(['README.md', 'docs/*.md', 'examples/*/README.md'], { cwd: ROOT })
    .toSorted()
    .map((name) => {
      const text = readFileSync(join(ROOT, name), 'utf8');
      const blocks = [...text.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) =>
        commandsIn(block!),
      );
      const mentions = [...text.matchAll(/`(moothall [^`]+)`/g)].map(([, command]) => command!);
      return { name, blocks, mentions };
    });
}
