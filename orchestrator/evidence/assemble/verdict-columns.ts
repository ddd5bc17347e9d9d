import type { AnalysisSettings } from '../../../schema/domain/data/analysis-settings.ts';
import type { Signal } from '../../../schema/domain/data/dataset.ts';
import { saysFail, saysPass, soundsBad } from '../study/roles/vocabulary.ts';
import { plainHeader, wordsOf } from './columns.ts';
import { isRunWord } from './names/run-id.ts';

/** What any device or program says of itself. Nobody calls a backup "rejected" or "scrap". */
const STATE = /^(ok(ay)?|success(ful)?|errors?|fail(ed|ures?)?|faulty|broken|none|-)$/i;
/** A header with one of these is a judgment, whatever stands beside it: "leak test". */
const JUDGES = /^(qc|qa|quality|tests?|inspection|verdict|disposition|grade|release|acceptance)$/;
/** A header of these alone is about the run, where "printer status" is about the printer. */
const OF_THE_RUN =
  /^(status|state|result|outcome|conclusion|label|class|flag|final|overall|end|exit|ok|pass|fail(ed|ure)?|success|error|part|unit|product|process|build|deploy(ment)?|pipeline|ergebnis|resultat|resultado|estado|etat|statut)$/;

/** With no word for a pass beside it, "F" is as likely a line or a sex. */
export function areVerdicts(levels: readonly string[]): boolean {
  const failures = levels.filter(saysFail);
  if (levels.some(saysPass)) return failures.length > 0;
  return levels.length === 2 && failures.some(soundsBad);
}

/** Whether a column of verdicts judges the runs themselves, and not something that went along with them. */
export function judgesRuns({ name, levels }: Signal, { question = '' }: AnalysisSettings): boolean {
  const words = wordsOf(plainHeader({ header: name }));
  const subject = words.filter((word) => !OF_THE_RUN.test(word) && !isRunWord(word));
  const asked = wordsOf(question);
  return (
    subject.every((word) => asked.some((each) => each.startsWith(word))) ||
    words.some((word) => JUDGES.test(word)) ||
    levels.some((level) => (saysPass(level) || saysFail(level)) && isJudgment(level))
  );
}

/** "Paper error" and "no error" are states too. */
function isJudgment(level: string): boolean {
  return (
    /^not\b/i.test(level) || !(STATE.test(level) || wordsOf(level).some((word) => STATE.test(word)))
  );
}
