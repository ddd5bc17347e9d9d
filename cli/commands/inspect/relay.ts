import { Hono } from 'hono';
import { html } from 'hono/html';
import { streamSSE } from 'hono/streaming';
import type { InspectorMessage } from '../../../orchestrator/index.ts';

export type Feed = (signal: AbortSignal) => AsyncIterable<InspectorMessage>;

/**
 * A page that embeds the inspector and passes it the feed, in the browser. Both are under a secret
 * path, since anyone on this machine can reach a loopback port.
 */
export function relayRoutes(path: string, inspector: URL, feed: Feed): Hono {
  return new Hono()
    .get(path, (c) => c.html(page(inspector, `${path}/feed`)))
    .get(`${path}/feed`, (c) =>
      streamSSE(c, async (stream) => {
        for await (const { event } of feed(c.req.raw.signal)) {
          await stream.writeSSE({ data: JSON.stringify(event) });
        }
      }),
    );
}

function page(inspector: URL, feedPath: string): ReturnType<typeof html> {
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="referrer" content="no-referrer" />
      <title>Moothall inspector</title>
      <style>
        iframe {
          position: fixed;
          inset: 0;
          width: 100%;
          height: 100%;
          border: 0;
        }
      </style>
      <script>
        let feed;
        addEventListener('message', ({ data, origin, source }) => {
          const frame = document.querySelector('iframe');
          const isInspector =
            source === frame.contentWindow && origin === new URL(frame.src).origin;
          if (!isInspector || data?.type !== '@statelyai.connected') return;
          feed?.close();
          feed = new EventSource(frame.dataset.feed);
          feed.onmessage = (message) => source.postMessage(JSON.parse(message.data), origin);
        });
      </script>
      <iframe title="Stately inspector" src="${inspector.href}" data-feed="${feedPath}"></iframe>
    </html>`;
}
