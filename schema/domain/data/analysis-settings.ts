import { z } from 'zod';
import { readingSettingsSchema } from './reading-settings.ts';
import { STUDY_KINDS } from './study-kinds.ts';

/** All that analysis depends on, besides the files. */
export const analysisSettingsSchema = z.strictObject({
  /** Without it, the one that the other settings and the shape of the data ask for. */
  study: z.enum(STUDY_KINDS).optional(),
  /** Runs, in any of their spellings. With none, the most unusual run is the suspect. */
  suspect: z.array(z.string()).default([]),
  /** Conditions such as `status=failed` and `yield<80`. A run that meets any is a suspect. */
  bad: z.array(z.string()).optional(),
  /** With none, every run that is not a suspect. */
  baseline: z.array(z.string()).default([]),
  /** Runs that take no part. Unlike a list of good runs, it lets in those that are added later. */
  exclude: z.array(z.string()).optional(),
  /** Whether every run is known to be good, so that later runs are checked against the suspects too. */
  areAllGood: z.literal(true).optional(),
  /** The signal that went wrong. Without it, the one that the question names, if it names one. */
  target: z.string().optional(),
  question: z.string().optional(),
  /** Where the bad stretch of a recording starts: a date and time, or a time as the file gives it. */
  after: z.string().optional(),
  /** Where that stretch ends; by default, with the recording. */
  until: z.string().optional(),
  reading: readingSettingsSchema.prefault({}),
});

export type AnalysisSettings = z.infer<typeof analysisSettingsSchema>;

export function marksStretch({ after, until }: AnalysisSettings): boolean {
  return after !== undefined || until !== undefined;
}

export function namesRuns({
  suspect,
  baseline,
  bad = [],
  exclude = [],
}: AnalysisSettings): boolean {
  return suspect.length + baseline.length + bad.length + exclude.length > 0;
}
