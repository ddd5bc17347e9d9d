import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderWith } from '../../../test/support/data/run-files.ts';
import { bucketServer } from '../../../test/support/network/bucket-server.ts';
import { Bucket } from './bucket.ts';

/** A bucket that holds the first request of a method, on a clock that the test moves. */
async function holding(method: string, bytes = 1000) {
  const server = await bucketServer();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close();
  });
  const held = Promise.withResolvers<[IncomingMessage, ServerResponse]>();
  server.instead[method] = (...exchange) => held.resolve(exchange);

  const bucket = new Bucket(server.settings);
  const path = join(folderWith({ file: 'x'.repeat(bytes) }), 'file');
  let ending: string | undefined;
  const ended = (method === 'PUT' ? bucket.upload('one', path) : bucket.download('one', path))
    .then(
      (content) => `${content?.bytes} bytes`,
      (error) => error.message,
    )
    .then((said) => (ending = said));
  const [request, response] = await held.promise;
  delete server.instead[method];

  async function pass(seconds: number, each = () => {}) {
    for (let second = 0; second < seconds; second++) {
      each();
      await server.settle();
      vi.advanceTimersByTime(1000);
    }
    await server.settle();
    return ending;
  }
  function hang(methods = ['HEAD', 'GET', 'PUT', 'DELETE']) {
    for (const each of methods) server.instead[each] = () => {};
  }
  return { request, response, ended, pass, hang, bucket };
}

it('waits for an upload that a slow link has buffered, while the bucket answers', async () => {
  const { request, response, ended, pass } = await holding('PUT', 1e6);
  request.resume();
  expect(await pass(200)).toBeUndefined();
  response.end();
  expect(await ended).toBe('1000000 bytes');
});

it('waits for a download that trickles, even if nothing else is answered', async () => {
  const { response, ended, pass, hang } = await holding('GET');
  hang();
  expect(await pass(100, () => void response.write('x'))).toBeUndefined();
  response.end();
  expect(await ended).toBe('100 bytes');
});

it.each(['PUT', 'GET'])('gives up a %s in 15 s when the bucket hangs', async (method) => {
  const { response, ended, pass, hang } = await holding(method, 100_000);
  hang();
  if (method === 'GET') response.write('half');
  await pass(15);
  expect(await ended).toContain('it does not answer');
});

it('gives up a whole part in 15 s when the bucket hangs only on writes, however many reads it answers', async () => {
  const { request, ended, pass, hang, bucket } = await holding('PUT', 5e6);
  hang(['PUT']);
  await once(request.resume(), 'end');
  await pass(15, () => void bucket.isReachable());
  expect(await ended).toContain('it does not answer');
});

it('gives up a request that alone hangs', async () => {
  const { ended, pass } = await holding('PUT');
  await pass(31);
  expect(await ended).toContain('it does not answer');
});
