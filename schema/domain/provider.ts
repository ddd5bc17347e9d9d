export const PROVIDERS = ['anthropic', 'openai', 'gemini', 'ollama', 'compatible'] as const;
export type ProviderId = (typeof PROVIDERS)[number];

export interface ProviderSettings {
  apiKey: string | null;
  /** Null for the provider's usual address. */
  baseUrl: string | null;
}

/** A provider that a session's data will be sent to. */
export interface Recipient {
  provider: ProviderId;
  host: string;
  /** True when the model runs on this machine or its private network. */
  local: boolean;
  models: string[];
}
