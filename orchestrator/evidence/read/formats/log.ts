import { type Contents, type Grid, tidyText } from '../grid.ts';
import { parseDate } from '../values/dates.ts';

const LONGEST_STAMP = 45;
const LINES_TO_LOOK_AT = 200;
/** Web servers put the time in brackets after the client's address. */
const BRACKETED = /\[([^\]]{10,40})\]/;

/** Parts a line into the date that it begins with and the rest. */
export function splitStamp(line: string): [time: string, text: string] | undefined {
  const text = tidyText(line).replace(/^[-*•] /, '');
  if (!/\d[-/.: ]/.test(text.slice(0, LONGEST_STAMP * 2))) return undefined;
  const start = text.replace(/^(?:\[|\*\*|time="?|ts="?)/, '');
  const ends = [...start.slice(0, LONGEST_STAMP).matchAll(/[\s\],;|"*]|: |$/g)].map(
    ({ index }) => index,
  );
  const end = ends.findLast((at) => parseDate(start.slice(0, at), 'dmy'));
  if (end !== undefined)
    return [start.slice(0, end).trim(), start.slice(end).replace(/^[\]"*]*[\s:,;|–—]*(?:- )?/, '')];

  const [whole = '', inside = ''] = BRACKETED.exec(text) ?? [];
  return parseDate(inside, 'dmy') ? [inside, tidyText(text.replace(whole, ''))] : undefined;
}

/** Most of the lines that are not indented begin with a date. */
export function isLog(text: string): boolean {
  const lines = text.split('\n', LINES_TO_LOOK_AT).filter((line) => /^\S/.test(line));
  return lines.filter((line) => splitStamp(line)).length * 2 > lines.length;
}

/** A table of time and text. A line with no time, as in a stack trace, continues the one before. */
export function readLog(text: string): Contents {
  const entries: { line: number; time: string; text: string }[] = [];
  const preamble: string[] = [];
  text.split('\n').forEach((line, index) => {
    const stamped = splitStamp(line);
    const last = entries.at(-1);
    if (stamped) entries.push({ line: index + 1, time: stamped[0], text: stamped[1] });
    else if (last) last.text += `\n${line}`;
    else preamble.push(line);
  });
  const intro = preamble.join('\n').trim();
  return { grids: [logGrid(entries)], passages: intro ? [{ where: null, text: intro }] : [] };
}

export function logGrid(entries: readonly { line: number; time: string; text: string }[]): Grid {
  return {
    where: null,
    holds: 'table',
    headerRows: 1,
    rows: [['time', 'text'], ...entries.map(({ time, text }) => [time, text.trim()])],
    place: (index) => ({ where: null, row: entries[index - 1]?.line ?? 0 }),
  };
}
