import type { FileKind, FileUse } from '../../../schema/domain/analysis-summary.ts';
import { unique } from '../../../schema/domain/lists.ts';
import { listed } from '../../../schema/domain/wording.ts';
import { labelled, list, paragraph, strong, table } from '../blocks.ts';
import type { Block, Text } from '../document.ts';
import { placeName } from '../places.ts';
import type { ReportView } from './report-view.ts';
import { runGrid } from './run-grid.ts';

const FILES_NAMED = 8;

const KINDS: Record<FileKind, string> = {
  timeCourse: 'time course',
  perRun: 'one row per run',
  events: 'events',
  notes: 'notes',
  unreadable: 'unreadable',
};

/** How the user's files were understood, and what is wrong or doubtful in them. */
export function reading(view: ReportView): Block[] {
  const { analysis } = view.report;
  const { clock, files, flaws, doubts } = analysis;
  const unit =
    clock.unit === 'row'
      ? 'The files give no time, so rows are counted.'
      : `The unit of time is “${clock.unit}”.`;
  const flawTexts = flaws.map(({ text }) => view.cited(text));
  const doubtTexts = doubts.map((doubt) =>
    doubt.message.includes(doubt.file) ? doubt.message : `${placeName(doubt)}: ${doubt.message}`,
  );
  return [
    paragraph(`${unit} Time zero is ${clock.zero}.`),
    ...labelled('Runs, and their name in each file', ...runGrid(analysis)),
    ...labelled(
      'Files used and skipped',
      ...table(['File', 'Read as', 'Status', 'Why'], fileRows(files)),
    ),
    ...labelled(
      'Flaws in the data',
      ...list(flawTexts.length > 0 ? flawTexts : ['None was found.']),
    ),
    ...labelled('Doubts about the reading', ...list(doubtTexts)),
  ];
}

/** Skipped files come first, each on a row. Files that were used alike share one. */
function fileRows(files: readonly FileUse[]): Text[][] {
  const skipped = files
    .filter(({ used }) => !used)
    .map((use) => [placeName(use), KINDS[use.kind], [strong('skipped')], use.why]);
  const alike = Map.groupBy(
    files.filter(({ used }) => used),
    ({ kind, why }) => `${kind} ${why}`,
  );
  const used = [...alike.values()].flatMap((uses) => {
    const names = listed(unique(uses.map(({ file }) => file)), FILES_NAMED);
    return uses.slice(0, 1).map(({ kind, why }) => [names, KINDS[kind], 'used', why]);
  });
  return [...skipped, ...used];
}
