import { Hono, type Context as HonoContext } from 'hono';
import type { UploadPart } from '../../../schema/db/server-records.ts';
import { InputError } from '../../../schema/domain/input-error.ts';
import type { ApiEnv } from '../../http/app.ts';
import { createDiagnosis } from '../diagnoses/service.ts';
import { debateOf } from '../evidence/service.ts';
import { foldersOf, getSession } from '../sessions/service.ts';
import { sendFile } from './download.ts';
import { checkedFileName } from './file-name.ts';
import { receiveFile } from './uploads.ts';

async function upload(
  c: HonoContext<ApiEnv>,
  sessionId: string,
  part: UploadPart,
): Promise<Response> {
  const { name, bytes, sha256 } = await receiveFile(c.var.context, sessionId, {
    part,
    name: c.req.query('name'),
    announcedBytes: Number(c.req.header('content-length') ?? 0),
    content: bodyOf(c),
  });
  return c.json({ sessionId, name, bytes, sha256 });
}

export async function* bodyOf({
  env: { incoming },
}: HonoContext<ApiEnv>): AsyncIterable<Uint8Array> {
  try {
    // The connection must outlive a refusal, to carry it.
    yield* incoming.iterator({ destroyOnReturn: false });
  } catch (error) {
    throw incoming.complete ? error : new InputError('The upload was cut off.');
  }
}

export const fileRoutes = new Hono<ApiEnv>()
  .post('/sessions', async (c) => {
    checkedFileName(c.req.query('name'));
    const draft = await createDiagnosis(c.var.context, c.req.query('team'), {});
    return upload(c, draft.id, 'files');
  })
  .put('/sessions/:id/files', (c) => upload(c, c.req.param('id'), 'files'))
  .put('/sessions/:id/bundle', (c) => upload(c, c.req.param('id'), 'bundle'))
  .get('/sessions/:id/files', async ({ var: { context }, req }) => {
    const { id } = await getSession(context, 'read', req.param('id'));
    return sendFile(foldersOf(context, id).uploads, req.query('name'));
  })
  .get('/sessions/:id/bundle', async ({ var: { context }, req }) => {
    const { id } = await getSession(context, 'read', req.param('id'));
    return sendFile((await debateOf(context, id)).bundleFolder, req.query('name'));
  })
  .get('/sessions/:id/traces', async ({ var: { context }, req }) => {
    const { id } = await getSession(context, 'readTraces', req.param('id'));
    return sendFile(foldersOf(context, id).audit, req.query('name'));
  });
