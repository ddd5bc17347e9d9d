import { ENTITIES } from '../render/markup.ts';

export type PageFormat = 'md' | 'html';

/** A value on a page that links to a fact. */
export interface Mark {
  fact: string;
  text: string;
  line: number;
}

/** What a reader sees of a rendered report, drawings aside, line by line of its file. */
export interface Page {
  lines: string[];
  marks: Mark[];
  /** Each final vote, as far as “2 support, 0 refute”. */
  tallies: Omit<Mark, 'fact'>[];
}

/** Marks and tallies are part of the stored format: every release writes and reads them alike. */
const MARKS: Record<PageFormat, RegExp> = {
  md: /(?<!\\)\[(?<text>(?:\\.|[^\\[\]])*) [●◐○]\]\(#(?<fact>F[\d.]+)\)/g,
  html: /<span data-fact="(?<fact>[^"]+)">(?<text>[^<]*)<\/span>/g,
};

const TALLY = /\d+ support, \d+ refute/g;

const UNSEEN: Record<PageFormat, RegExp> = {
  md: /^\[chart-\d+\]: .*$/gm,
  html: /<style>[^]*?<\/style>|<svg[^]*?<\/svg>|<[^<>]*>/g,
};

export function readPage(format: PageFormat, source: string): Page {
  const seen = source.replaceAll(UNSEEN[format], (unseen) => unseen.replaceAll(/[^\n]/g, ''));
  const marks = source.split('\n').flatMap((line, index) =>
    [...line.matchAll(MARKS[format])].map(({ groups }) => ({
      fact: groups?.fact ?? '',
      text: unescaped(format, groups?.text ?? ''),
      line: index + 1,
    })),
  );
  const lines = unescaped(format, seen).split('\n');
  const tallies = lines.flatMap((line, index) =>
    (line.match(TALLY) ?? []).map((text) => ({ text, line: index + 1 })),
  );
  return { lines, marks, tallies };
}

function unescaped(format: PageFormat, text: string): string {
  if (format === 'md') return text.replaceAll(/\\(.)/g, '$1');
  return [...ENTITIES].reduceRight((rest, [sign, entity]) => rest.replaceAll(entity, sign), text);
}
