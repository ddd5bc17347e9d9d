import type { EnumRef } from '@pothos/core';
import { builder, type SchemaTypes } from './builder.ts';

/**
 * An enum for a union of the domain, with `nothing-abnormal` or `nothingAbnormal` spelled
 * `NOTHING_ABNORMAL`. A new member does not compile until it is described.
 */
export function enumOf<Value extends string>(
  name: string,
  description: string,
  meanings: Record<Value, string>,
): EnumRef<SchemaTypes, Value> {
  const values = Object.entries<string>(meanings).map(([value, meaning]) => {
    const spelled = value.replaceAll(/-|(?=[A-Z])/g, '_').toUpperCase();
    return [spelled, { value: value as Value, description: meaning }] as const;
  });
  return builder.enumType(name, { description, values: Object.fromEntries(values) }) as EnumRef<
    SchemaTypes,
    Value
  >;
}
