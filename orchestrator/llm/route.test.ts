import { expect, it } from 'vitest';
import { isForChat, route } from './route.ts';

it.each([
  ['claude-opus-5-6', 'anthropic', 'claude-opus-5-6'],
  ['gpt-6.3-astra', 'openai', 'gpt-6.3-astra'],
  ['o3-mini', 'openai', 'o3-mini'],
  ['ft:gpt-6-luna:acme::x1', 'openai', 'ft:gpt-6-luna:acme::x1'],
  ['gemini-4-carbon', 'gemini', 'gemini-4-carbon'],
  ['gpt-oss', 'ollama', 'gpt-oss'],
  ['gemma4', 'ollama', 'gemma4'],
  ['olmo2', 'ollama', 'olmo2'],
  ['claude-distilled:8b', 'ollama', 'claude-distilled:8b'],
  ['constructor:7b', 'ollama', 'constructor:7b'],
  ['ollama:gpt-6-luna', 'ollama', 'gpt-6-luna'],
  ['Google:gemma4', 'gemini', 'gemma4'],
  ['compatible:qwen/qwen3:free', 'compatible', 'qwen/qwen3:free'],
])('sends %s to %s as %s', (id, provider, name) => {
  expect(route(id)).toEqual({ id, provider, name });
});

it('models that cannot chat are told by their names', () => {
  const others = ['text-embedding-3-large', 'gpt-image-1', 'tts-1', 'all-minilm:latest', 'veo-3.0'];
  const chatting = ['gpt-6-luna', 'qwen3:8b', 'gemini-3.5-flash-lite', 'llama3.2-vision'];
  expect([...others, ...chatting].filter(isForChat)).toEqual(chatting);
});
