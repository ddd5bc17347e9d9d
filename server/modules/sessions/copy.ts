import { randomUUID } from 'node:crypto';
import { constants, cp, mkdir, rename, rm } from 'node:fs/promises';
import { createSession, writeSession } from '../../../orchestrator/index.ts';
import { Upload } from '../../../schema/db/server-records.ts';
import type { Session } from '../../../schema/db/sessions.ts';
import { unique } from '../../../schema/domain/lists.ts';
import { personOf, transact, type Context } from '../../context.ts';
import { folderOfPart, recordUpload } from '../files/uploads.ts';
import { foldersOf, getSession } from './service.ts';

/** The files are copied first, under an id of their own, so that the transaction only renames them. */
export async function copySession(context: Context, id: string): Promise<Session> {
  const original = await getSession(context, 'copy', id);
  const uploads = await context.em.find(
    Upload,
    { sessionId: original.id },
    { orderBy: { name: 'asc' } },
  );
  const staged = foldersOf(context, `copy-${randomUUID()}`);
  try {
    await mkdir(staged.root, { recursive: true });
    for (const part of unique(uploads.map((upload) => upload.part))) {
      const from = folderOfPart(foldersOf(context, original.id), part);
      await cp(from, folderOfPart(staged, part), {
        recursive: true,
        mode: constants.COPYFILE_FICLONE,
      });
    }
    return await saveCopy(context, original, uploads, staged.root);
  } finally {
    await rm(staged.root, { recursive: true, force: true });
  }
}

function saveCopy(
  context: Context,
  original: Session,
  uploads: Upload[],
  stagedFolder: string,
): Promise<Session> {
  const { teamId, kind, question, panel, setup, cap } = original;
  const by = personOf(context);
  return transact(context, async (em) => {
    const copy = await createSession(
      context.runtime,
      { teamId, kind, question, panel, setup, cap, by },
      em,
    );
    await writeSession(context.runtime, { sessionId: copy.id, em }, (writer) => {
      for (const upload of uploads) recordUpload(writer, upload, by);
    });
    await rename(stagedFolder, foldersOf(context, copy.id).root);
    return copy;
  });
}
