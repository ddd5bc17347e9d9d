import { InputError } from '../../../../schema/domain/common/input-error.ts';
import { counted, listed } from '../../../../schema/domain/common/wording.ts';
import {
  type AnalysisSettings,
  namesRuns,
} from '../../../../schema/domain/data/analysis-settings.ts';
import type { Stretch } from '../../../../schema/domain/data/clock.ts';
import type { Column } from '../../../../schema/domain/data/table.ts';
import { formatStretch } from '../../../../schema/domain/facts/time-words.ts';
import { finishAssembly, startAssembly } from '../assembly-steps.ts';
import type { Assembler, AssemblyInput } from '../assembly.ts';
import { placeOf } from '../columns.ts';
import { noSignalError } from '../comparable.ts';
import { askedStretch } from '../period/asked-stretch.ts';
import { cutRecording } from '../period/cut-recording.ts';
import { markedStretch } from '../period/marked-stretch.ts';
import { onOneClock, type Recording } from '../period/recording.ts';
import type { Remarks } from '../placement.ts';
import type { Layout } from '../triage/triage.ts';
import { assertAnswerable } from './answerable.ts';
import { nameOf, noMeasuresError } from './measures.ts';
import { placeSlices } from './place-slices.ts';
import { type Answerable, asksForSlices, subjectOf } from './subject.ts';
import { asRows } from './target-over-time.ts';
import { targetInSteps, unmarkedChange } from './unmarked-change.ts';

/** Keeps each row whole, with its amounts and its value in every dimension, on one clock. */
export const segmentAssembler: Assembler = {
  isAskedFor: asksForSlices,

  assemble(input) {
    const { settings } = input;
    if (namesRuns(settings))
      throw new InputError(
        '--study segment looks at a change over time, so it has no use for --suspect, --baseline, --exclude or --bad.',
      );
    if (settings.after === undefined && settings.until !== undefined)
      throw new InputError('--until needs --after, which starts the bad stretch.');
    const subject = requiredSubject(input);
    const { main } = subject;
    const isOwn = ({ family }: Layout): boolean => family === main.family;
    const layouts = subject.layouts.map((layout) => (isOwn(layout) ? asRows(layout) : layout));
    const { data, remarks } = startAssembly({ ...input, layouts });
    const used = data.filter((layout) => isOwn(layout) || layout.kind === 'events');
    for (const { table } of data.filter((layout) => !used.includes(layout)))
      remarks.skipped.set(table, `A segment study reads only tables like ${placeOf(main.table)}.`);

    const written = onOneClock(asRows(main), used, settings.after, remarks);
    const flagged = markedStretch(written, settings);
    const marked = flagged ?? askedChange(written, settings, remarks);
    const stepped = targetInSteps(written, subject, marked?.from ?? null, remarks);
    const events = written.parts.filter(({ layout }) => !isOwn(layout));
    const recording = { ...stepped, parts: [...stepped.parts, ...events] };
    if (marked && marked.from <= recording.whole.from) {
      throw new InputError(
        `--after ${settings.after} leaves no time before the change to compare with. The rows go ${formatStretch(recording.clock, recording.whole)}.`,
      );
    }
    const placed = placeSlices(
      cutRecording(recording, marked ?? changeIn(recording, subject)),
      subject,
    );
    assertAnswerable(placed.dataset, main.table, remarks);
    const assembly = finishAssembly({ ...input, layouts }, placed, remarks);
    const files = assembly.files.flatMap((use, at) => {
      const layout = layouts[at];
      // The parts of a table with dates across are listed as the one table that the user knows.
      if (layout?.splitFrom && layout.splitFrom === layouts[at - 1]?.splitFrom) return [];
      return use.used && layout && isOwn(layout) ? { ...use, why: howRead(layout, subject) } : use;
    });
    const suspectChosenBy = flagged ? 'user' : marked ? 'question' : 'mostUnusual';
    return { ...assembly, files, suspectChosenBy };
  },
};

function requiredSubject(input: AssemblyInput): Answerable {
  const subject = subjectOf(input);
  if (!subject) throw noSignalError(input.tables, input.unreadable);
  const { main, measures, dimensions } = subject;
  if (!measures) throw noMeasuresError(main, input.settings.target, dimensions.columns);
  const place = placeOf(main.table);
  if (measures.amount === measures.base)
    throw new InputError(`--target ${input.settings.target} divides a column by itself.`);
  if (!main.time) {
    throw new InputError(
      `${place} has no time, so there is no time before the change to compare with. Name its column with a \`timeColumn\` correction.`,
    );
  }
  if (dimensions.columns.length === 0) {
    throw new InputError(
      `${place} has no column that says whose each row is, such as a region or a version, so there are no slices to compare. If a column of numbers is one, correct its \`type\` to text.`,
    );
  }
  return { ...subject, measures };
}

/** The study itself finds how long a change lasts, so a moment is only its start. */
function askedChange(
  recording: Recording,
  settings: AnalysisSettings,
  remarks: Remarks,
): Stretch | null {
  const asked = askedStretch(recording, settings, remarks, { needsPast: true });
  return asked && asked.from === asked.until ? { ...asked, until: Infinity } : asked;
}

/** With no mark: from where the target changes most sharply, to the end. */
function changeIn(recording: Recording, subject: Answerable): Stretch {
  const change = unmarkedChange(subject, recording);
  if (change) return { from: change.from, until: Infinity };
  throw new InputError(
    `${placeOf(subject.main.table)} has too few different times to find the change in. Mark where it starts with --after.`,
  );
}

function howRead(layout: Layout, { main, measures, dimensions }: Answerable): string {
  const { table, time, splitFrom } = layout;
  const quoted = (columns: readonly Column[]): string =>
    listed(columns.map(({ header }) => `“${header}”`));
  const { amount, base } = measures;
  const taken: unknown[] = [amount, base, ...dimensions.columns, ...(main.time?.columns ?? [])];
  const unused = main.table.columns.filter(
    (column) => !taken.includes(column) && column.header !== '',
  );
  const target =
    base && !measures.isMean
      ? `the rate of “${nameOf(amount)}” to “${nameOf(base)}”`
      : `the ${base ? 'mean' : 'total'} of “${nameOf(amount)}”`;
  const clock = splitFrom ? 'the headers' : `“${time?.columns[0]?.header}”`;
  return (
    `${counted(table.rowCount, 'row')}, time from ${clock}, ${target} by ${quoted(dimensions.columns)}.` +
    (unused.length > 0 ? ` Not used: ${quoted(unused)}.` : '')
  );
}
