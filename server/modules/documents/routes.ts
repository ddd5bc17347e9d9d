import { Hono } from 'hono';
import type { ApiEnv } from '../../http/app.ts';
import { bodyOf } from '../files/routes.ts';
import { addDocument } from './service.ts';

export const documentRoutes = new Hono<ApiEnv>().put('/teams/:id/documents', async (c) => {
  const { id, name, bytes, passages } = await addDocument(c.var.context, c.req.param('id'), {
    name: c.req.query('name'),
    announcedBytes: Number(c.req.header('content-length') ?? 0),
    content: bodyOf(c),
  });
  return c.json({ id, name, bytes, passages });
});
