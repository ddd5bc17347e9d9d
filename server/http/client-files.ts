import { existsSync } from 'node:fs';
import { extname, join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { compress } from 'hono/compress';

const CLIENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

/** The build puts a hash in the name of each file here, so it can be cached for good. */
const HASHED = '/assets/';

/** The built web app. A path that names no file gets its page, which does its own routing. */
export function clientFiles(folder: string | undefined): Hono {
  const app = new Hono();
  if (!folder || !existsSync(join(folder, 'index.html'))) return app;

  const page = serveStatic({ root: folder, path: 'index.html' });
  app.use(compress(), async (c, next) => {
    await next();
    if (!c.res.ok) return;
    c.header('content-security-policy', CLIENT_POLICY);
    c.header(
      'cache-control',
      c.req.path.startsWith(HASHED) ? 'public, max-age=31536000, immutable' : 'no-cache',
    );
  });
  app.get('*', serveStatic({ root: folder }), (c, next) =>
    extname(c.req.path) ? next() : page(c, next),
  );
  return app;
}
