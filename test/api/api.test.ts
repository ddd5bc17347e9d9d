import { afterAll, describe } from 'vitest';
import { api } from './shared-server.ts';

// A server and its database take seconds to start, so these suites share one.
afterAll(() => api.close());

describe('diagnosis', async () => {
  await import('./diagnosis.suite.ts');
});
describe('files', async () => {
  await import('./files.suite.ts');
});
describe('protocol', async () => {
  await import('./protocol.suite.ts');
});
describe('the command line', async () => {
  await import('./command-line.suite.ts');
});
describe('webhooks', async () => {
  await import('./webhooks.suite.ts');
});
// It comes last, because it ends by replacing the local token that the others use.
describe('accounts', async () => {
  await import('./accounts.suite.ts');
});
