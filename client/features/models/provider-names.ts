import type { ProviderName } from '../../graphql/generated/operations.ts';

export const PROVIDER_NAMES: Record<ProviderName, string> = {
  ANTHROPIC: 'Anthropic',
  OPENAI: 'OpenAI',
  GEMINI: 'Google Gemini',
  OLLAMA: 'Ollama',
  COMPATIBLE: 'OpenAI-compatible server',
};
