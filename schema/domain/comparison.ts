export type Verdict = 'abnormal' | 'nothing-abnormal' | 'inconclusive';

/** A change happened after `from` and by `until`. Onsets that overlap have no order. */
export interface Onset {
  run: string;
  from: number;
  until: number;
}

export interface RankedSignal {
  name: string;
  /** How strongly the data points to this signal as a cause. It orders signals and is no probability. */
  score: number;
  /** A `consequence` most likely follows from the target or from another signal. */
  role: 'candidate' | 'consequence' | 'target';
  /** Whether the suspect differs by more than the good runs differ from each other. */
  abnormal: boolean;
  onset: Onset | null;
}

/** What comparing the suspect runs with the baseline shows, before anyone speaks. */
export interface Comparison {
  verdict: Verdict;
  /** Why that verdict, in a sentence that says how many good runs it rests on. */
  reason: string;
  /** Every signal, likeliest cause first. The target comes last. */
  signals: RankedSignal[];
}
