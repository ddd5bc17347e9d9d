import { z } from 'zod';

/** What the parent sends to the child that runs a query. */
export const SqlQuery = z.object({
  sql: z.string(),
  maxRows: z.int(),
  timeoutMs: z.number(),
  memoryMb: z.number(),
});
export type SqlQuery = z.infer<typeof SqlQuery>;

const SqlRows = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
  /** True when the query had more rows than these. */
  truncated: z.boolean(),
});
export type SqlRows = z.infer<typeof SqlRows>;

export const SqlAnswer = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), value: SqlRows }),
  z.object({ ok: z.literal(false), reason: z.string() }),
]);

export const OUT_OF_MEMORY = 'The query needs too much memory. Filter or aggregate sooner.';
export const TOO_LARGE = 'The result is too large. Select fewer rows or shorter values.';

export const MOST_OUTPUT_BYTES = 1_000_000;
