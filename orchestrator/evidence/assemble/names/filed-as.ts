import { posix } from 'node:path';
import type { Table } from '../../read/parsed-file.ts';
import { saysPass } from '../../study/roles/vocabulary.ts';
import { wordsOf } from '../columns.ts';

/** Not "error", which as often names a log. */
const SAYS_BAD =
  /(?<! (no|non|not|without)) (bad|fail(s|ed|ing|ures?)?|nok|nio|not (ok|good|passed)|no ?go|reject(s|ed)?|scrap(ped)?|faul(ty?|ts)|defect(s|ive)?|abnormal|anomal(y|ies|ous)|(off|out of) ?spec|non ?conforming|schlecht|ausschuss) (?!free )/;
/** In small letters it is also nanograms, or a name. */
const NO_GOOD = /^ng$|(?<![A-Za-z])NG(?![A-Za-z])/;

/** What the name of each table's file, sheet or folder says of it, if anything. */
export function filedAs(tables: readonly Table[]): ('good' | 'bad' | null)[] {
  const places = tables.map(partsOf);
  // A folder that holds all of them says nothing of any.
  const shared = new Set(places[0]?.filter((part) => places.every((own) => own.includes(part))));
  return places.map((parts) => {
    const own = parts.filter((part) => !shared.has(part));
    if (own.some(saysBad)) return 'bad';
    return own.some(saysPass) ? 'good' : null;
  });
}

/** "line1" for both `line1/ok.csv` and `line1/ng.csv`. */
export function nameWithoutVerdict(table: Table): string {
  const words = partsOf(table).flatMap(wordsOf);
  return words.filter((word) => !saysBad(word) && !saysPass(word)).join(' ');
}

function partsOf({ file, where }: Table): string[] {
  const { dir, name } = posix.parse(file);
  return [...dir.split('/'), name, typeof where === 'string' ? where : ''];
}

function saysBad(name: string): boolean {
  if (NO_GOOD.test(name)) return true;
  const words = wordsOf(name.replaceAll(/\d+/g, ' ')).join(' ');
  return SAYS_BAD.test(` ${words} `);
}
