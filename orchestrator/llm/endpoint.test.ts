import { expect, it } from 'vitest';
import { endpointOf, isLocal } from './endpoint.ts';

const ollamaAt = (baseUrl: string) => endpointOf('ollama', { apiKey: null, baseUrl });

it.each([
  ['0.0.0.0', 'http://0.0.0.0:11434', true],
  [':8080', 'http://127.0.0.1:8080', true],
  ['gpu-box:9000', 'http://gpu-box:9000', true],
  ['http://[::1]:9000/', 'http://[::1]:9000', true],
  ['192.168.1.20', 'http://192.168.1.20:11434', true],
  ['https://ollama.com', 'https://ollama.com', false],
  ['http://10.0.0.1.example.com', 'http://10.0.0.1.example.com', false],
  ['http://[2001:db8::1]', 'http://[2001:db8::1]', false],
  ['203.0.113.5', 'http://203.0.113.5:11434', false],
])('reads OLLAMA_HOST=%s as %s (local: %s)', (typed, baseUrl, local) => {
  expect(ollamaAt(typed).baseUrl).toBe(baseUrl);
  expect(isLocal(ollamaAt(typed), 'qwen3')).toBe(local);
});

it.each([
  [{ apiKey: null, baseUrl: null }, /Set OPENAI_COMPATIBLE_BASE_URL/],
  [{ apiKey: null, baseUrl: 'localhost:8000' }, /starts with http/],
  [{ apiKey: null, baseUrl: 'http://me:secret@host/v1' }, /must not hold a password/],
  [{ apiKey: 'secret\nkey', baseUrl: 'http://host/v1' }, /Copy it again/],
])('refuses %j without quoting it', (settings, advice) => {
  expect(() => endpointOf('compatible', settings)).toThrow(advice);
  expect(() => endpointOf('compatible', settings)).not.toThrow(/secret/);
});
