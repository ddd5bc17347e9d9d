/** All of an actor's state that operators get to see. */
export interface RedactedState {
  status: string;
  value?: unknown;
  context: Record<string, number | boolean | string | null>;
}

interface State {
  status?: string;
  value?: unknown;
  context?: unknown;
}

/**
 * Keeps where the machine stands, and its top-level counters and flags. Text, lists and objects may
 * hold prompts or sealed turns, so only their shape is shown; inputs, outputs and errors are dropped.
 */
export function redactState({ status = 'active', value, context }: State): RedactedState {
  const entries = typeof context === 'object' && context !== null ? Object.entries(context) : [];
  return {
    status,
    value,
    context: Object.fromEntries(entries.map(([name, item]) => [name, shapeOf(item)])),
  };
}

function shapeOf(value: unknown): number | boolean | string | null {
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  if (value === null || value === undefined) return null;
  if (Array.isArray(value)) return `[list of ${value.length}]`;
  return typeof value === 'string' ? '[text]' : '[object]';
}
