import type { Option } from './fields.tsx';

/** Options that are their own labels. */
export function optionsOf(names: readonly string[]): Option<string>[] {
  return names.map((name) => ({ value: name, label: name }));
}

export function optionsNamed<Value extends string>(labels: Record<Value, string>): Option<Value>[] {
  return (Object.keys(labels) as Value[]).map((value) => ({ value, label: labels[value] }));
}

/** What is ticked in a group of checkboxes, after one of them has changed. */
export function toggled<Item>(items: readonly Item[], item: Item, isIn: boolean): Item[] {
  const others = items.filter((other) => other !== item);
  return isIn ? [...others, item] : others;
}
