import { listed } from '../common/wording.ts';
import { runsWithRole } from '../data/dataset.ts';
import { type AssignedRole, canBeCause } from '../data/signal-roles.ts';
import { runsByResultInWords, suspectsInWords } from '../facts/run-words.ts';
import { formatStretch } from '../facts/time-words.ts';
import type { AnalysisSummary } from './analysis-summary.ts';

const NAMES_SHOWN = 10;

export type Term = [name: string, text: string];

/** Whether the data chose what to hold against the rest, because nobody had. */
export function wasPicked({ suspectChosenBy }: Pick<AnalysisSummary, 'suspectChosenBy'>): boolean {
  return suspectChosenBy === 'target' || suspectChosenBy === 'mostUnusual';
}

/** "picked as most unusual". */
export function pickedInWords({ suspectChosenBy }: AnalysisSummary): string {
  return `picked as ${suspectChosenBy === 'target' ? 'bad on the target' : 'most unusual'}`;
}

/** What was held against the rest, and who chose it. */
export function suspectTerm(summary: AnalysisSummary): Term {
  const { clock, runCounts } = summary;
  if (runCounts) return ['Runs', runsByResultInWords(runCounts)];
  const picked = (how: string): string =>
    wasPicked(summary) ? ` (none was ${how}, so ${pickedInWords(summary)})` : '';
  const how =
    summary.suspectChosenBy === 'question' ? ' (taken from the question)' : picked('marked');
  return clock.recording
    ? ['Stretch', formatStretch(clock, clock.recording.stretch) + how]
    : ['Suspect', suspectsInWords(summary, NAMES_SHOWN) + picked('named')];
}

/** What was compared with what. */
export function comparedTerms(summary: AnalysisSummary): Term[] {
  const { clock, runCounts } = summary;
  if (runCounts) return [suspectTerm(summary)];
  const others: Term[] = clock.recording
    ? [['Recording', formatStretch(clock, clock.recording.whole)]]
    : [
        ['Baseline', listed(runsWithRole(summary, 'baseline'), NAMES_SHOWN)],
        ['Left out', listed(runsWithRole(summary, 'excluded'), NAMES_SHOWN)],
      ];
  return [suspectTerm(summary), ...others].filter(([, text]) => text !== '');
}

/** A signal that is guessed to be a mere measurement is the usual case, and goes unsaid. */
export function notableRoles(roles: readonly AssignedRole[]): AssignedRole[] {
  return (
    roles
      .filter(
        ({ role, guessedBecause, upstreamOf }) =>
          role !== 'measurement' || guessedBecause === null || upstreamOf.length > 0,
      )
      // A wrong label or result hides a cause, so those come first.
      .toSorted((a, b) => Number(canBeCause(a.role)) - Number(canBeCause(b.role)))
  );
}
