import { CAPTION, isWalled } from './find-blocks.ts';
import { cellsOf, columnsUnder } from './find-columns.ts';
import {
  centre,
  height,
  isRuledOff,
  nearest,
  overlap,
  type Rules,
  rulesBetween,
  type Span,
  spanOf,
  wallsAt,
  width,
} from './geometry.ts';
import { type Line, lineText, type Phrase, valuesOf } from './text-lines.ts';

const YEAR = /^(?:19|20)\d\d$/;
const MOST_HEADER_LINES = 8;

/** How many of a block's first lines are its header. */
export function countHeaderLines(lines: readonly Line[], rules: Rules): number {
  const span = spanOf(lines);
  const isRuledUnder = (at: number): boolean => {
    const [upper, lower] = [lines[at], lines[at + 1]];
    return upper !== undefined && lower !== undefined && isRuledOff(rules, upper, lower, span);
  };
  const hasValues = (line: Line): boolean =>
    line.phrases.length > 1 && line.phrases.some(({ kind }) => kind === 'value');
  const firstData = lines.findIndex(
    (line, at) => hasValues(line) && !isHeaderOfNumbers(lines, at, isRuledUnder),
  );
  const ruled = lines.findIndex((_, at) => at < MOST_HEADER_LINES && isRuledUnder(at)) + 1;
  const isMostlyWords = lines.filter(hasValues).length * 3 < lines.length - firstData;
  if (firstData < 0 || firstData > MOST_HEADER_LINES || (isMostlyWords && firstData > 0))
    return ruled || 1;

  // A label under the header, such as the name of a section, reaches no further than the first column.
  const edge = lines[firstData]?.phrases[1]?.left ?? 0;
  const count = lines.slice(0, firstData).findLastIndex((line) => line.right > edge) + 1;
  const isRowOfData = (line: Line): boolean => line.phrases.some(({ kind }) => kind === 'standIn');
  const firstStandIn = lines.slice(1, count).findIndex(isRowOfData) + 1;
  return firstStandIn || count;
}

/** Years or a rising scale, which name the columns that they stand over. */
function isHeaderOfNumbers(
  lines: readonly Line[],
  at: number,
  isRuledUnder: (at: number) => boolean,
): boolean {
  const [line, next] = [lines[at], lines[at + 1]];
  if (!line || !next || lines.slice(0, at).some((above) => valuesOf(above).length > 1))
    return false;
  const values = valuesOf(line);
  const startsWithValue =
    line.phrases[0]?.kind === 'value' && line.left < (next.phrases[0]?.right ?? 0);
  if (startsWithValue) return false;
  if (
    values.every(({ text }) => YEAR.test(text)) &&
    !valuesOf(next).every(({ text }) => YEAR.test(text))
  )
    return true;
  const numbers = values.map(({ text }) => Number(text));
  const rises =
    numbers.length > 2 &&
    numbers.every((number, index) => number > (numbers[index - 1] ?? -Infinity));
  const isSetApart = isRuledUnder(at) && !isRuledUnder(at + 1);
  return (
    (rises && line.left > (next.phrases[0]?.right ?? 0)) ||
    (isSetApart && (rises || values.length * 2 < line.phrases.length))
  );
}

/** Whether a line above a table's first is still its header, and no title or caption. */
export function extendsHeader(
  line: Line,
  below: Line,
  columns: readonly Span[],
  rules: Rules,
): boolean {
  const [first, second] = columns;
  const table = spanOf(columns);
  if (
    !first ||
    !second ||
    CAPTION.test(lineText(line)) ||
    line.right > table.right + height(line) * 2
  )
    return false;
  if (below.top - line.bottom > height(line) * 1.5) return false;
  if (isWalled(below, rules)) return isWalled(line, rules);
  if (line.left < first.right || isRuledOff(rules, line, below, table)) return false;
  const offCentre = (span: Span): number => Math.abs(centre(line) - centre(span));
  const isOverOneColumn =
    columnsUnder(columns, line).length === 1 && offCentre(table) > height(line);
  return isOverOneColumn || offCentre(spanOf(columns.slice(1))) < offCentre(table);
}

/** Each column's header, from the top down, with a group's name repeated for each column under it. */
export function headerTexts(
  header: readonly Line[],
  columns: readonly Span[],
  rules: Rules,
): string[] {
  let texts = columns.map(() => '');
  header.toReversed().forEach((line, index) => {
    const below = header[header.length - index];
    const cells = below
      ? upperCells(line, below, { columns, rules, texts })
      : cellsOf(line, columns);
    // Over the first column, words that end in a colon introduce the table.
    if (below && cells[0]?.endsWith(':')) cells[0] = '';
    texts = texts.map((text, at) => `${cells[at] ?? ''} ${text}`.trim());
  });
  return texts;
}

interface Under {
  columns: readonly Span[];
  rules: Rules;
  /** What the lower lines of the header say over each column. */
  texts: readonly string[];
}

function upperCells(line: Line, below: Line, under: Under): string[] {
  const cells = under.columns.map((): string[] => []);
  for (const phrase of line.phrases)
    for (const at of walledColumns(phrase, line, under) ??
      underlinedColumns(phrase, line, below, under) ??
      centredColumns(phrase, line, under))
      cells[at]?.push(phrase.text);
  return cells.map((parts) => parts.join(' '));
}

function columnsWithin(columns: readonly Span[], { left, right }: Span): number[] | undefined {
  const within = columns.flatMap((column, at) =>
    centre(column) > left && centre(column) < right ? at : [],
  );
  return within.length > 0 ? within : undefined;
}

function walledColumns(
  phrase: Phrase,
  line: Line,
  { columns, rules }: Under,
): number[] | undefined {
  const walls = wallsAt(rules, phrase);
  const left = walls.findLast((x) => x < centre(phrase)) ?? -Infinity;
  const right = walls.find((x) => x > centre(phrase)) ?? Infinity;
  const isAlone = line.phrases.every(
    (other) => other === phrase || overlap(other, { left, right }) <= 2,
  );
  const table = spanOf(columns);
  const isInner = left > table.left || right < table.right;
  return isAlone && isInner ? columnsWithin(columns, { left, right }) : undefined;
}

function underlinedColumns(
  phrase: Phrase,
  line: Line,
  below: Line,
  { columns, rules }: Under,
): number[] | undefined {
  const underline = rulesBetween(rules, line, below).find(
    (rule) => overlap(rule, phrase) > width(phrase) / 2,
  );
  if (!underline || width(underline) < width(phrase) + height(phrase)) return undefined;
  const isAlone = line.phrases.every((other) => other === phrase || overlap(other, underline) <= 0);
  return isAlone && underline.left > (columns[0]?.left ?? 0)
    ? columnsWithin(columns, underline)
    : undefined;
}

/** The run of columns that a phrase is centred on, of those that are nearer to it than to another. */
function centredColumns(phrase: Phrase, line: Line, { columns, texts }: Under): number[] {
  const touched = columnsUnder(columns, phrase);
  const own = columns.flatMap((column, at) =>
    at > 0 && line.phrases[nearest(line.phrases, column)] === phrase ? at : [],
  );
  const needsGroup = (at: number): boolean =>
    !/\p{L}/u.test(texts[at] ?? '') || texts.filter((text) => text === texts[at]).length > 1;
  if (touched[0] === 0 || own.length < 2 || (touched.length === 1 && !touched.every(needsGroup)))
    return touched.length > 0 ? touched : [nearest(columns, phrase)];

  const runs = own.flatMap((_, from) =>
    own.slice(from).map((__, more) => own.slice(from, from + more + 1)),
  );
  const offCentre = (run: number[]): number =>
    Math.abs(centre(spanOf(run.flatMap((at) => columns[at] ?? []))) - centre(phrase));
  const fitting = runs.filter((run) =>
    touched.every((at) => run.includes(at) || !own.includes(at)),
  );
  const best = Math.min(...fitting.map(offCentre));
  const centred = fitting.filter((run) => offCentre(run) <= best + height(phrase) * 1.5);
  const [widest = touched] = centred.toSorted((a, b) => b.length - a.length);
  return own.every(needsGroup) && line.phrases.length > 1 ? own : widest;
}
