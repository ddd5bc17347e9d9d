import type { Clock, Stretch } from '../data/clock.ts';
import type { Run, RunRole } from '../data/dataset.ts';
import type { Doubt } from '../data/table.ts';
import type { FactId } from '../facts/fact.ts';

export type FileKind = 'timeCourse' | 'perRun' | 'events' | 'notes' | 'unreadable';

/** What became of one file, or of one sheet or table in it. */
export interface FileUse {
  file: string;
  where: string | number | null;
  kind: FileKind;
  used: boolean;
  why: string;
  /** The runs that it feeds, each with the name that it has there: a column of the run-by-file grid. */
  runs: { run: string; writtenAs: string; doubtful: boolean }[];
}

/** A flaw in the data itself, as opposed to the process that it records. */
export interface DataFlaw {
  kind: 'gap' | 'duplicate' | 'stuck' | 'impossible' | 'unitChange';
  run: string;
  signal: string | null;
  /** Cites a fact for each quantity, as `[F12]`. */
  text: string;
  facts: FactId[];
}

/** What went wrong, and by how much. */
export interface TargetChange {
  signal: string;
  /** By the `data` where it has only one column that could be the target. */
  chosenBy: 'user' | 'question' | 'data';
  /** Whether it differs in the suspect by more than the good runs differ from each other. */
  confirmed: boolean;
  /** Cites a fact for each quantity, as `[F12]`. */
  text: string;
  facts: FactId[];
}

/** How the user's files were understood. */
export interface AnalysisSummary {
  /** The `outcome` study lists at most 1,000, and those that fail before any other. */
  runs: Run[];
  /** Of the `outcome` study: how many runs have each role, listed or not. */
  runCounts?: Record<RunRole, number>;
  /**
   * By the `question`, where it names a time in a recording. By their `result`, in the `outcome` study:
   * the runs that fail, and none where it is a number.
   */
  suspectChosenBy: 'user' | 'question' | 'target' | 'mostUnusual' | 'result';
  /** Of a recording in which nobody marked a stretch: the next most unusual ones, in that order. */
  otherStretches?: Stretch[];
  clock: Clock;
  target: TargetChange | null;
  files: FileUse[];
  doubts: Doubt[];
  flaws: DataFlaw[];
}
