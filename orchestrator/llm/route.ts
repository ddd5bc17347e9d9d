import { PROVIDERS, type ProviderId } from '../../schema/domain/provider.ts';

export interface Route {
  /** As the user wrote it. */
  id: string;
  provider: ProviderId;
  /** As the provider knows it. */
  name: string;
}

const PREFIXES = new Map<string, ProviderId>([
  ...PROVIDERS.map((provider) => [provider, provider] as const),
  ['google', 'gemini'],
  ['openai-compatible', 'compatible'],
]);

/** The first match wins. Ollama's come first: `gpt-oss` and `name:tag` look like hosted models. */
const NAME_PATTERNS: readonly (readonly [RegExp, ProviderId])[] = [
  [/^ft:(gpt-|o\d)/i, 'openai'],
  [/^gpt-oss|:/i, 'ollama'],
  [/^claude-/i, 'anthropic'],
  [/^(gpt-|chatgpt-|o[134](-|$))/i, 'openai'],
  [/^gemini-/i, 'gemini'],
];

export function route(id: string): Route {
  const [prefix = '', ...rest] = id.split(':');
  const named = rest.length > 0 ? PREFIXES.get(prefix.toLowerCase()) : undefined;
  if (named) return { id, provider: named, name: rest.join(':') };

  const match = NAME_PATTERNS.find(([pattern]) => pattern.test(id));
  return { id, provider: match?.[1] ?? 'ollama', name: id };
}

/** Models of one family share their blind spots, wherever they are served: claude, gpt, qwen… */
export function familyOf(id: string): string {
  const { provider, name } = route(id);
  if (provider === 'openai') return 'gpt';
  const withoutPublisher = name.slice(name.lastIndexOf('/') + 1).toLowerCase();
  return /^[a-z]+/.exec(withoutPublisher)?.[0] ?? withoutPublisher;
}

const OTHER_WORK =
  /embed|rerank|moderation|whisper|transcribe|realtime|(?:\b|_)(?:tts|audio|image|imagen|dall-e|sora|veo|aqa|bge|minilm|babbage|davinci)\b/i;

/** Providers list every model that they have, and most say of none what it is for. So this goes by its name. */
export function isForChat(name: string): boolean {
  return !OTHER_WORK.test(name);
}
