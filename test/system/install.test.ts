import { execFile } from 'node:child_process';
import { cpSync, existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { onFinished } from '../support/cleanup.ts';
import { EXAMPLE_FILES, ROOT } from '../support/moothall.ts';
import { startProgram } from '../support/program.ts';
import { scratchFolder } from '../support/scratch.ts';

/** Leaves out the Node that the launcher may have fetched, so that the machine's own comes first. */
function usersPath(): string {
  const folders = process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'));
  const isOurs = (folder: string) => folder === dirname(realpathSync(process.execPath));
  return [...folders.filter((folder) => !isOurs(folder)), ...folders.filter(isOurs)].join(
    delimiter,
  );
}

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const env = { ...process.env, PATH: usersPath(), npm_config_loglevel: 'error' };
  return (
    await promisify(execFile)(program, args, { cwd, env, maxBuffer: Infinity })
  ).stdout.trim();
}

/** A repository that holds the checkout as it stands, committed or not. */
async function repositoryUrl(): Promise<string> {
  const folder = scratchFolder();
  const files = await run(ROOT, 'git', 'ls-files', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\n').filter((name) => existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(folder, file));
  const git = (...args: string[]) =>
    run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '--all');
  await git('commit', '--message=The checkout');
  return `git+${pathToFileURL(folder).href}`;
}

async function expectToWork(command: string) {
  const cwd = scratchFolder();
  const { HOME, XDG_CACHE_HOME } = process.env;
  const env = { HOME, XDG_CACHE_HOME, PATH: usersPath(), MOOTHALL_DATA: join(cwd, 'data') };
  const moothall = (...args: string[]) => startProgram(command, args, { cwd, env });

  const flags = ['--suspect', 'B06', '--ask', 'Why was the titre low?', '--out', 'why', '--json'];
  const diagnosed = await moothall('diagnose', EXAMPLE_FILES, ...flags).ended;
  expect(diagnosed.code, diagnosed.stderr).toBe(0);
  const { verdict, session } = JSON.parse(diagnosed.stdout);
  expect(verdict).toBe('abnormal');

  const server = moothall('serve', '--port', '0', '--example');
  onFinished(() => server.stop('SIGKILL'));
  const url = await server.printed(/serving at (\S+)\n/);
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)![1]!, url));
  expect([script.status, script.headers.get('content-type')]).toEqual([
    200,
    expect.stringContaining('javascript'),
  ]);
  const explorer = await fetch(`${url}/graphql`, { headers: { accept: 'text/html' } });
  expect(await explorer.text()).toContain('GraphiQL');
  expect((await moothall('export', session, '--format', 'pdf').ended).stdout).toMatch(/^%PDF/);
  expect(await server.stop('SIGTERM')).toMatchObject({ code: 0 });
}

it('works when installed globally from `npm pack`', async () => {
  const prefix = scratchFolder();
  const tarball = await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', prefix);
  await run(prefix, 'npm', 'install', '--global', '--prefix', prefix, `./${tarball}`);
  await expectToWork(join(prefix, 'bin', 'moothall'));
});

it('works when installed into a project from a git URL', async () => {
  const prefix = scratchFolder();
  await run(prefix, 'npm', 'install', '--prefix', prefix, await repositoryUrl());
  await expectToWork(join(prefix, 'node_modules', '.bin', 'moothall'));
});
