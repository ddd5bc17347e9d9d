import type { ProviderName, SearchProvider } from '../../graphql/generated/operations.ts';

export const PROVIDER_NAMES: Record<ProviderName, string> = {
  ANTHROPIC: 'Anthropic',
  OPENAI: 'OpenAI',
  GEMINI: 'Google Gemini',
  OLLAMA: 'Ollama',
  COMPATIBLE: 'OpenAI-compatible server',
};

export const SEARCH_PROVIDER_NAMES: Record<SearchProvider, string> = {
  SEARXNG: 'SearXNG',
  TAVILY: 'Tavily',
  BRAVE: 'Brave Search',
};
