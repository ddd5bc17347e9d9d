import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { startProgram } from '../../test/support/program.ts';
import { scratchFolder } from '../../test/support/scratch.ts';

function start(TMPDIR: string, code: string) {
  const imports = `import { cleanerPipe, temporaryFolder } from '${import.meta.resolve('./temporary.ts')}';`;
  return startProgram(process.execPath, ['--input-type=module', '-e', imports + code], {
    env: { TMPDIR, NODE_NO_WARNINGS: '1' },
  });
}

const comesToHold = (folder: string, names: string[]) =>
  vi.waitFor(() => expect(readdirSync(folder).toSorted()).toEqual(names.toSorted()), 30_000);

it('removes a folder that a child still writes to after its parent was killed', async () => {
  const folder = scratchFolder();
  const child = `process.stdin.resume().on('end', () => setTimeout(() => fs.mkdirSync(process.argv[1] + '/late', { recursive: true }), 500))`;
  const { ended } = start(
    folder,
    `import { spawn } from 'node:child_process';
    const { path } = await temporaryFolder();
    spawn(process.execPath, ['-e', ${JSON.stringify(child)}, path], { stdio: ['pipe', 1, 2, cleanerPipe()] });
    process.kill(process.pid, 'SIGKILL');`,
  );
  expect(await ended).toMatchObject({ signal: 'SIGKILL', stderr: '' });
  await comesToHold(folder, []);
});

it('ends the cleaner while nothing is held, and starts another for the next place', async () => {
  const folder = scratchFolder();
  const { ended } = start(
    folder,
    `import { subscribe } from 'node:diagnostics_channel';
    import { once } from 'node:events';
    import { mock } from 'node:test';
    mock.timers.enable({ apis: ['setTimeout'] });
    let cleaner;
    subscribe('child_process', (started) => (cleaner = started.process));
    await (await temporaryFolder()).remove();
    mock.timers.runAll();
    cleaner.ref();
    await once(cleaner, 'exit');
    await temporaryFolder();
    process.kill(process.pid, 'SIGKILL');`,
  );
  expect(await ended).toMatchObject({ signal: 'SIGKILL', stderr: '' });
  await comesToHold(folder, []);
});

it('removes what a power cut left over a day ago, and nothing else', async () => {
  const folder = scratchFolder();
  const kept = [`moothall-temporary-${randomUUID()}`, 'moothall-notes', 'moothall-bundle-backup'];
  const abandoned = [`moothall-temporary-${randomUUID()}`];
  for (const name of [...kept, ...abandoned]) {
    mkdirSync(join(folder, name));
    if (name !== kept[0]) utimesSync(join(folder, name), 0, 0);
  }
  const { ended } = start(folder, 'await (await temporaryFolder()).remove();');
  expect(await ended).toMatchObject({ code: 0 });
  await comesToHold(folder, kept);
});
