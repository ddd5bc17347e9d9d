export type ModelTrouble =
  // Mended by whoever set the model up.
  | 'notConfigured'
  | 'notAllowed'
  | 'badKey'
  | 'unknownModel'
  | 'quotaSpent'
  // About this request or this session.
  | 'tooLong'
  | 'rejected'
  | 'refused'
  | 'capReached'
  // May pass by itself.
  | 'rateLimited'
  | 'unavailable'
  | 'unreachable'
  | 'brokenReply'
  | 'timedOut'
  | 'circuitOpen';

const RETRIED: ReadonlySet<ModelTrouble> = new Set([
  'rateLimited',
  'unavailable',
  'unreachable',
  'brokenReply',
  'timedOut',
]);

/**
 * Model trouble, which is soft: a session goes on without the call. Its message says what to do and
 * can be shown as it is. It keeps no cause, since a provider's error may quote the key.
 */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly kind: ModelTrouble;
  /** How long the provider asked us to wait. */
  readonly retryAfterMs: number | null;

  constructor(kind: ModelTrouble, message: string, retryAfterMs: number | null = null) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }

  get retryable(): boolean {
    return RETRIED.has(this.kind);
  }
}
