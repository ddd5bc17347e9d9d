import { z } from 'zod';
import { SIGNAL_ROLES } from '../../../../schema/domain/data/signal-roles.ts';
import { EXPECTED, type NormKinds } from '../../study/lineup/norm-kinds.ts';
import type { GoodRuns } from './study.ts';

// good-runs.json, both ways. A bundle can be uploaded, so what sizes an array is bounded.

const MOST_SLOTS = 1000;

/** JSON has no way to write NaN or an infinity but as text. */
const storedNumber = z.union([z.number(), z.enum(['NaN', 'Infinity', '-Infinity'])]);
const asStored = (value: number): z.infer<typeof storedNumber> =>
  Number.isFinite(value) ? value + 0 : value > 0 ? 'Infinity' : value < 0 ? '-Infinity' : 'NaN';

const number = z.codec(storedNumber, z.custom<number>(), { decode: Number, encode: asStored });
const numbers = z.codec(z.array(storedNumber), z.custom<Float64Array>(), {
  decode: (stored) => Float64Array.from(stored, Number),
  encode: (values) => Array.from(values, asStored),
});
/** The bulk of the file: four bytes a number, which is finer than any spread, low byte first. */
const packed = z.codec(z.base64(), z.custom<Float64Array>(), {
  decode(stored) {
    const bytes = Buffer.from(stored, 'base64');
    return new Float64Array(bytes.length >> 2).map((_, index) => bytes.readFloatLE(4 * index));
  },
  encode(values) {
    const bytes = Buffer.alloc(4 * values.length);
    // Machines differ in the bits of a NaN that they compute.
    values.forEach((value, index) =>
      bytes.writeFloatLE(Number.isNaN(value) ? NaN : value, 4 * index),
    );
    return bytes.toString('base64');
  },
});
const slots = z.int().min(0).max(MOST_SLOTS);
const text = z.string();

/** As pairs, since a header may be any text, such as `__proto__`. */
function mapOf<Value>(value: z.ZodType<Value>): z.ZodType<Map<string, Value>> {
  return z.codec(z.array(z.tuple([text, value])), z.custom<Map<string, Value>>(), {
    decode: (pairs) => new Map(pairs),
    encode: (map) => [...map],
  });
}

const normSchemas: { [Kind in keyof NormKinds]: z.ZodType<Map<string, NormKinds[Kind]>> } = {
  tracks: mapOf(
    z.object({
      hasValues: z.boolean(),
      isFlag: z.boolean(),
      isPerRun: z.boolean(),
      stride: slots,
      spacing: number,
      noise: number,
      mean: number,
      median: number,
      sd: number,
      size: number,
      step: number,
    }),
  ),
  expectations: mapOf(
    z.object({ expected: z.enum(EXPECTED), course: packed, end: number, pace: number }),
  ),
  views: mapOf(
    z.object({
      spreads: z.object({
        byWidth: z.array(z.object({ typical: number, local: packed })),
        ofLevels: number,
      }),
      movement: number,
      extremes: z.array(packed),
      mean: number,
      sd: number,
    }),
  ),
  peaks: mapOf(numbers),
  jumps: mapOf(number),
  partners: mapOf(
    z.object({
      relations: z.array(z.object({ partner: text, lag: slots, slope: number, intercept: number })),
      companions: z.array(text),
    }),
  ),
  fits: mapOf(number),
  isMeter: mapOf(z.boolean()),
  isConstant: mapOf(z.boolean()),
  openings: mapOf(slots),
  roughness: mapOf(number),
  repeats: mapOf(number),
  counts: mapOf(z.object({ usual: number, oneLine: number })),
  silences: mapOf(z.object({ usualGap: number, shareSilent: number, usualRate: number })),
  values: mapOf(numbers),
  strays: mapOf(z.object({ run: text, direction: z.literal([1, -1]) }).nullable()),
  oddness: mapOf(numbers),
};

const layoutSchema = z.object({
  areBatches: z.boolean(),
  phases: z
    .object({
      signal: text,
      names: z.array(text),
      values: z.array(number),
      stretches: mapOf(z.array(z.object({ from: number, until: number }).nullable())),
    })
    .nullable(),
  template: z
    .object({
      spacing: number,
      width: number,
      used: z.array(z.object({ name: text, centre: number, spread: number })),
      start: number,
      signals: z.array(packed),
    })
    .nullable(),
  first: number,
  spacing: number,
  perSlot: number,
  slotCount: slots,
});

export const goodRunsSchema: z.ZodType<GoodRuns> = z.object({
  total: z.int(),
  runs: z.array(
    z.object({ name: text, checksum: z.int(), from: number, until: number, samples: z.int() }),
  ),
  signals: mapOf(z.object({ runs: z.int(), hasGaps: z.boolean(), levels: z.array(z.int()) })),
  durations: mapOf(z.object({ shortest: number, longest: number })),
  slack: number,
  roles: mapOf(z.enum(SIGNAL_ROLES)),
  layout: layoutSchema,
  norms: z.object({ goodCount: z.int().positive(), byKind: z.object(normSchemas).partial() }),
});
