import { z } from 'zod';
import type { Passage } from '../../../../schema/domain/data/table.ts';
import type { AnalysisSummary } from '../../../../schema/domain/diagnosis/analysis-summary.ts';
import { type Fact, TIERS } from '../../../../schema/domain/facts/fact.ts';
import {
  factIdSchema,
  recipeSchema,
} from '../../../../schema/domain/facts/recipes/recipe-schema.ts';

// A bundle can be uploaded, so each of its JSON files is checked against one of these.

const text = z.string();
const texts = z.array(text);
export const whereSchema = z.union([text, z.number(), z.null()]);
const place = z.object({ file: text, where: whereSchema });
const cited = { text, facts: z.array(factIdSchema) };
const stretch = z.object({ from: z.number(), until: z.number() });
const clock = z.object({
  unit: text,
  zero: text,
  origin: z.object({ epochMs: z.number(), zone: text }).optional(),
  isTimeOfDay: z.boolean().optional(),
  recording: z.object({ whole: stretch, stretch }).optional(),
});

export const runSchema = z.object({
  name: text,
  role: z.enum(['suspect', 'baseline', 'excluded']),
});

export const summarySchema: z.ZodType<AnalysisSummary> = z.object({
  runs: z.array(runSchema),
  runCounts: z.record(runSchema.shape.role, z.int()).optional(),
  suspectChosenBy: z.enum(['user', 'question', 'target', 'mostUnusual', 'result']),
  otherStretches: z.array(stretch).optional(),
  clock,
  target: z
    .object({
      signal: text,
      chosenBy: z.enum(['user', 'question', 'data']),
      confirmed: z.boolean(),
      ...cited,
    })
    .nullable(),
  files: z.array(
    place.extend({
      kind: z.enum(['timeCourse', 'perRun', 'events', 'notes', 'unreadable']),
      used: z.boolean(),
      why: text,
      runs: z.array(z.object({ run: text, writtenAs: text, doubtful: z.boolean() })),
    }),
  ),
  doubts: z.array(place.extend({ message: text })),
  flaws: z.array(
    z.object({
      kind: z.enum(['gap', 'duplicate', 'stuck', 'impossible', 'unitChange']),
      run: text,
      signal: text.nullable(),
      ...cited,
    }),
  ),
});

export const passagesSchema: z.ZodType<Passage[]> = z.array(place.extend({ text }));

export const factsSchema: z.ZodType<Fact[]> = z.array(
  z.object({
    id: factIdSchema,
    label: text,
    value: z.union([z.number(), text]),
    unit: text.nullable(),
    moment: text.optional(),
    tier: z.enum(TIERS),
    signals: texts,
    runs: texts,
    assumptions: texts,
    source: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('recipe'), recipe: recipeSchema }),
      z.object({ kind: z.literal('code'), language: z.enum(['sql', 'python']), code: text }),
      z.object({ kind: z.literal('person'), name: text, said: text }),
      place.extend({ kind: z.literal('passage') }),
    ]),
  }),
);

/** dataset.json: all of the dataset but its samples. */
export const outlineSchema = z.object({
  runs: z.array(runSchema),
  clock,
  signals: z.array(
    z.object({
      name: text,
      unit: text.nullable(),
      kind: z.enum(['numeric', 'boolean', 'categorical']),
      scope: z.enum(['timeCourse', 'perRun']),
      levels: texts.readonly(),
      fromLog: z.enum(['rate', 'number']).optional(),
      logSource: z
        .object({
          program: z.int(),
          intervalMs: z.number().min(1000),
          words: texts.readonly(),
          number: text.nullable(),
        })
        .optional(),
      hasBadSamples: z.boolean().optional(),
      durationOf: z.object({ phase: text.nullable() }).optional(),
    }),
  ),
  events: z.array(z.object({ run: text, time: z.number(), text })),
  breakdown: z
    .object({ target: text, amount: text, base: text.nullable(), dimensions: texts })
    .optional(),
  /** Whether the runs are rows, whose values are in the table `run_values` and not in `samples`. */
  isColumnar: z.boolean().optional(),
  /** The series whose values were worked out from the cells, and how. Of rows, the first stands for all. */
  derived: z.array(z.object({ run: text, signal: text, derivation: text })),
});

export type Outline = z.infer<typeof outlineSchema>;
