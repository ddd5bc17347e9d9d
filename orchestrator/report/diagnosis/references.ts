import type { ReportedFact } from '../../../schema/domain/diagnosis-report.ts';
import { unique } from '../../../schema/domain/lists.ts';
import { counted } from '../../../schema/domain/wording.ts';
import { clipped, labelled, list, strong } from '../blocks.ts';
import { citationOf } from '../cited-text.ts';
import type { Block, Text } from '../document.ts';
import { placeName } from '../places.ts';

const LONGEST_QUOTATION = 400;

/** The documents, people and tables that the cited facts rest on. */
export function references(facts: readonly ReportedFact[]): Block[] {
  const files = facts.flatMap(({ cells }) => unique(cells.map(({ file }) => file)));
  const tables = [...Map.groupBy(files, (file) => file)]
    .toSorted(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([file, uses]) => `${file}: ${counted(uses.length, 'fact')}`);
  return [
    ...labelled('Quoted', ...list(facts.flatMap(quotation))),
    ...labelled('Computed from', ...list(tables)),
  ];
}

function quotation(fact: ReportedFact): Text[] {
  const { source } = fact;
  const entry = (origin: string, words: string): Text[] => [
    [strong(`${origin}:`), ` “${clipped(words, LONGEST_QUOTATION)}” `, citationOf(fact)],
  ];
  if (source.kind === 'passage') return entry(placeName(source), String(fact.value));
  return source.kind === 'person' ? entry(source.name, source.said) : [];
}
