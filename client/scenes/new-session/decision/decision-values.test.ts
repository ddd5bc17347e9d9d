import { expect, test } from 'vitest';
import { rulesSchema } from '../../../../schema/domain/decision/setup.ts';
import { decisionValuesOf, linesOf, rulesInput } from './decision-values.ts';

test('a new form has a field for every rule, and leaves each at its default', () => {
  const { speakingOrder, ...rules } = rulesInput(decisionValuesOf(undefined).rules);
  const usual = rulesSchema.parse({});
  const given = Object.fromEntries(Object.entries(rules).filter(([, value]) => value !== null));

  expect(['speakingOrder', ...Object.keys(rules)].sort()).toEqual(Object.keys(usual).sort());
  expect(rulesSchema.parse({ ...given, speakingOrder: speakingOrder!.toLowerCase() })).toEqual(
    usual,
  );
});

test('a pasted list loses its bullets and empty lines, but no number of its own', () => {
  expect(linesOf('- Stay\r\n\n 2) Move\n3.5% more\n-10% churn')).toEqual([
    'Stay',
    'Move',
    '3.5% more',
    '-10% churn',
  ]);
});
