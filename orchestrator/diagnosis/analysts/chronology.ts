import { cite } from '../../../schema/domain/cite.ts';
import type { Onset } from '../../../schema/domain/comparison.ts';
import { counted } from '../../../schema/domain/wording.ts';
import type { Lead } from '../../evidence/compare/ranking.ts';
import { eventBefore, type PriorEvent } from '../../evidence/compare/timing.ts';
import type { Desk } from './analyst.ts';
import type { CaseFile } from './case-file.ts';

/** An event counts as "just before" within this share of the run. */
const EVENT_REACH = 0.05;

/** "In B06, Feed began to depart from the good runs between 32 h [F1] and 32.5 h [F2]." */
export function onsetFigures(
  signal: string,
  onset: Onset | null,
  { scribe }: Desk,
): string | undefined {
  if (!onset) return undefined;
  const { run, from, until } = onset;
  const lastUsual = scribe.fact({
    op: 'timeOf',
    sample: 'last',
    of: { run, signal, from, until: from },
  });
  const firstOdd = scribe.fact({ op: 'timeOf', sample: 'last', of: { run, signal, from, until } });
  if (!lastUsual) return undefined;
  // A signal that fell silent has no sample to close the interval.
  const when =
    firstOdd && firstOdd.value !== lastUsual.value
      ? `between ${cite(lastUsual)} and ${cite(firstOdd)}`
      : `after ${cite(lastUsual)}`;
  return `In ${run}, ${signal} began to behave differently ${when}.`;
}

export function triggerOf(
  file: CaseFile,
  { name, onset }: Pick<Lead, 'name' | 'onset'>,
): PriorEvent | undefined {
  const time = onset && file.dataset.series(onset.run, name)?.time;
  if (!time) return undefined;
  return eventBefore(file, onset, EVENT_REACH * ((time.at(-1) ?? 0) - (time[0] ?? 0)));
}

export function eventFigures(
  event: PriorEvent | undefined,
  { file, scribe }: Desk,
): string | undefined {
  const time = event && scribe.fact({ op: 'eventTime', event: event.index });
  if (!time) return undefined;
  const logged = `Just before, at ${cite(time)}, ${event.run} logs ${quoted(event.text)}.`;
  if (event.alsoIn.length === 0)
    return `${logged} None of the ${counted(file.good.length, 'good run')} logs that.`;
  const [other] = event.alsoIn;
  const index = file.dataset.events.findIndex(
    ({ run, text }) => run === other && text === event.text,
  );
  const again = scribe.fact({ op: 'eventTime', event: index });
  return again ? `${logged} So does the good run ${other} [${again.id}].` : logged;
}

/** A user's words in quotation marks, on one line, with their own marks made plain. */
export function quoted(words: string): string {
  return `“${words.replaceAll(/[“”"]/g, "'").replaceAll(/\s+/g, ' ').trim()}”`;
}
