import { InputError } from '../../schema/domain/input-error.ts';

/** What one turn may use, on each model that it tries. */
export interface AgentLimits {
  toolCalls: number;
  /** Wall-clock time. When two thirds of it are gone, the tools close and the answer is asked for. */
  seconds: number;
  /** The largest prompt, however wide the model's window. It bounds what one call can cost. */
  inputTokens: number;
  /** Thinking counts against it too. */
  outputTokens: number;
}

const DEFAULT_SECONDS = 600;
const MOST_SECONDS = 86_400;
/** The most of a window that a reply may take. */
const OUTPUT_SHARE = 1 / 5;

/** How long a turn may take: `MOOTHALL_TURN_SECONDS`, for slow local models. */
export function turnSeconds(env: NodeJS.ProcessEnv = process.env): number {
  const text = env.MOOTHALL_TURN_SECONDS?.trim();
  const seconds = text ? Number(text) : DEFAULT_SECONDS;
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
  throw new InputError(
    `MOOTHALL_TURN_SECONDS is "${text}". Give a number above 0, up to ${MOST_SECONDS}.`,
  );
}

export function withinWindow(limits: AgentLimits, window: number): AgentLimits {
  const outputTokens = Math.min(limits.outputTokens, Math.floor(window * OUTPUT_SHARE));
  const inputTokens = Math.min(limits.inputTokens, window - outputTokens);
  return { ...limits, inputTokens, outputTokens };
}
