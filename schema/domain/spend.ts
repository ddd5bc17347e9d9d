export interface Usage {
  /** Cached tokens included. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** Reasoning tokens included. */
  outputTokens: number;
  reasoningTokens: number;
  /** True when the provider sent no usage, and these figures are our own estimate. */
  estimated: boolean;
}

/** What one call costs. `usd` is null when the model's price is unknown, which is never $0. */
export interface Cost {
  usd: number | null;
  tokens: number;
}

/** An amount to spend: dollars on models with a price, and tokens on those without one. */
export interface Budget {
  usd: number;
  unpricedTokens: number;
}

export interface Reservation {
  /** Replaces the worst case with what the attempt really cost. One never settled counts in full. */
  settle(spent: { cost: Cost; usage: Usage; error: string | null }): Promise<void>;
}

/** Keeps calls under a cap. Every attempt reserves its worst case before it is sent. */
export interface Meter {
  /** Null when the cap cannot cover the worst case. */
  reserve(model: string, worstCase: Cost): Promise<Reservation | null>;
}
