import { cacheExchange, type KeyingConfig } from '@urql/exchange-graphcache';
import { createClient } from 'graphql-ws';
import { Client, fetchExchange, makeOperation, mapExchange, subscriptionExchange } from 'urql';
import { serverReturns } from './connection.ts';

const PING_MS = 10_000;
/** What a proxy answers while the server behind it restarts. */
const SERVER_IS_AWAY = [502, 503];

export const sockets = createClient({
  url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
  retryAttempts: Infinity,
  shouldRetry: () => true,
  retryWait: serverReturns,
  keepAlive: PING_MS,
});

// A network that goes silent closes no socket, so one that does not answer a ping is given up.
let awaitingPong: ReturnType<typeof setTimeout> | undefined;
sockets.on('ping', (received) => {
  if (!received) awaitingPong = setTimeout(() => sockets.terminate(), PING_MS);
});
sockets.on('pong', () => clearTimeout(awaitingPong));
sockets.on('closed', () => clearTimeout(awaitingPong));
addEventListener('offline', () => void serverReturns());

/** What has an id is stored once; anything else stays inside its parent. */
const keys = new Proxy<KeyingConfig>({}, { get: () => (data: { id?: string }) => data.id ?? null });

/** The server does a mutation once however often it arrives under one key, so it is safe to repeat. */
const keyMutations = mapExchange({
  onOperation(operation) {
    if (operation.kind !== 'mutation') return operation;
    const idempotencyKey = crypto.getRandomValues(new Uint32Array(4)).join('-');
    return { ...makeOperation('mutation', operation), extensions: { idempotencyKey } };
  },
});

/** Holds a request through an outage, and sends it again when the server is back. */
async function patientFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  for (;;) {
    try {
      const response = await fetch(input, init);
      if (!SERVER_IS_AWAY.includes(response.status)) return response;
    } catch (error) {
      if (init?.signal?.aborted) throw error;
    }
    await serverReturns();
  }
}

export const client = new Client({
  url: '/graphql',
  preferGetMethod: false,
  requestPolicy: 'cache-and-network',
  fetch: patientFetch,
  exchanges: [
    cacheExchange({ keys }),
    keyMutations,
    fetchExchange,
    subscriptionExchange({
      forwardSubscription: ({ query = '', variables, operationName }) => ({
        subscribe: (sink) => ({
          unsubscribe: sockets.subscribe({ query, variables, operationName }, sink),
        }),
      }),
    }),
  ],
});
