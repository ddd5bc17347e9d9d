import { afterAll, describe } from 'vitest';
import { api } from './shared-server.ts';

// A server and its database take seconds to start, so these suites share one.
afterAll(() => api.close());

describe('diagnosis', async () => void (await import('./diagnosis.suite.ts')));
describe('files', async () => void (await import('./files.suite.ts')));
describe('protocol', async () => void (await import('./protocol.suite.ts')));
describe('webhooks', async () => void (await import('./webhooks.suite.ts')));
// It comes last, because it ends by replacing the local token that the others use.
describe('accounts', async () => void (await import('./accounts.suite.ts')));
