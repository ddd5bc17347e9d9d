import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { AssistantMessage, ToolCall, ToolResult } from '../conversation.ts';

/** Providers refuse a turn with no content, which a model may well have produced. */
export const EMPTY_TURN = '(no text)';

/** The output that this same model gave, which its adapter stored as a list of `Item`. */
export function ownOutput<Item>({ raw }: AssistantMessage, modelId: string): Item[] | null {
  const isOwn = raw?.model === modelId && Array.isArray(raw.output) && raw.output.length > 0;
  return isOwn ? (raw.output as Item[]) : null;
}

const Arguments = z.record(z.string(), z.unknown());

/** For formats that carry arguments as an object, and so cannot carry malformed ones. */
export function argumentsOf(call: Pick<ToolCall, 'arguments'>): Record<string, unknown> {
  try {
    return Arguments.parse(JSON.parse(call.arguments));
  } catch {
    return {};
  }
}

/** For formats that have no flag for a tool's failure. */
export function resultText({ text, isError }: ToolResult): string {
  return isError ? `Error: ${text}` : text;
}

const OUR_ID = 'moothall_';

/** For a call that came without an id. */
export function newCallId(): string {
  return OUR_ID + randomUUID().slice(0, 8);
}

export function providersCallId({ id }: ToolCall): string | undefined {
  return id.startsWith(OUR_ID) ? undefined : id;
}
