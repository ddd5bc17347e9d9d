import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { providerServer, SERVED_MODELS, SERVER_KEY } from './support/models/provider-server.ts';
import { BUILT, NODE_COMPILE_CACHE } from './support/moothall.ts';
import { scratchFolder } from './support/scratch.ts';

async function doctor(flags: string[], variables: Record<string, string>) {
  const env = {
    PATH: process.env.PATH,
    NODE_COMPILE_CACHE,
    XDG_CACHE_HOME: scratchFolder(),
    MOOTHALL_DATA: scratchFolder(),
    ...variables,
  };
  return promisify(execFile)(process.execPath, [BUILT, 'doctor', ...flags], { env }).then(
    (done) => ({ ...done, code: 0 }),
    (failed) => failed,
  );
}

it('succeeds with nothing set up, and says what each part needs', async () => {
  const { code, stdout } = await doctor([], {});
  expect(code).toBe(0);
  expect(stdout).toMatch(/off +anthropic +ANTHROPIC_API_KEY is not set/);
  expect(stdout).toMatch(/ok +sql[^]*off +python/);
});

it('checks each configured provider and each named model, and shows no key', async () => {
  const { env } = await providerServer([], {
    greet: ({ provider }) =>
      provider === 'openai'
        ? { status: 429, body: { error: { type: 'insufficient_quota' } } }
        : 'Yes',
  });
  const flags = ['--json', '--model', SERVED_MODELS.anthropic, '--model', SERVED_MODELS.openai];
  const { code, stdout, stderr } = await doctor(flags, {
    ...env,
    GOOGLE_API_KEY: 'wrong-key',
    BEDROCK_REGION: 'eu-west-1',
  });

  expect(code).toBe(1);
  expect(JSON.parse(stdout).checks).toMatchObject([
    { name: 'anthropic', status: 'ok', models: [SERVED_MODELS.anthropic] },
    { name: 'openai', status: 'ok' },
    { name: 'gemini', status: 'failed', detail: expect.stringContaining('GOOGLE_API_KEY') },
    { name: 'ollama', status: 'ok' },
    { name: 'compatible', status: 'ok' },
    { name: 'azure', status: 'off' },
    { name: 'bedrock', status: 'ok', detail: expect.stringContaining('not tested') },
    { name: 'vertex', status: 'off', detail: 'VERTEX_PROJECT or VERTEX_API_KEY is not set.' },
    { area: 'model', status: 'ok', detail: expect.stringContaining('$4.00 in and $20.00 out') },
    { area: 'model', status: 'failed', detail: expect.stringContaining('quota is spent') },
    { name: 'sql', status: 'ok' },
    { name: 'python', status: 'off' },
  ]);
  expect(stdout + stderr).not.toMatch(new RegExp(`${SERVER_KEY}|wrong-key`));
});
