import { cpSync, mkdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { isInstalled } from '../bin/launcher/packages.js';
import { onFinished } from './support/cleanup.ts';
import { folderWith, type Files } from './support/data/run-files.ts';
import { ROOT } from './support/moothall.ts';
import { startProgram } from './support/program.ts';

/** Makes the launcher, but not a process that it relaunches, take itself for Node 20. */
const AS_NODE_20 = `--import=data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.0.0'})`;

/** The real launcher, in front of this program. */
function packageWith(main: string, files: Files = {}): string {
  const root = folderWith({
    'package.json': '{"type":"module"}',
    'dist/cli/main.js': main,
    ...files,
  });
  cpSync(join(ROOT, 'bin'), join(root, 'bin'), { recursive: true });
  return root;
}

function launch(root: string, nodeFlags: string[], ...args: string[]) {
  const command = [...nodeFlags, join(root, 'bin/moothall.js'), ...args];
  const started = startProgram(process.execPath, command, {
    env: { PATH: '', XDG_CACHE_HOME: root },
  });
  onFinished(() => started.stop('SIGKILL'));
  return started;
}

describe('on a Node that is too old', () => {
  function withFetchedNode(main: string): string {
    const root = packageWith(main, { 'moothall/node-24/complete': '' });
    mkdirSync(join(root, 'moothall/node-24/bin'));
    symlinkSync(process.execPath, join(root, 'moothall/node-24/bin/node'));
    return root;
  }

  it('says in one line what to install, when there is no conda', async () => {
    expect(await launch(packageWith(''), [AS_NODE_20]).ended).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^moothall: Node 20.0.0 is too old: install Node 24.*\n$/),
    });
  });

  it('passes the arguments to the newer one, and ends as it does', async () => {
    const root = withFetchedNode(
      'console.log(process.versions.node, process.argv[2]); process.exitCode = 2',
    );
    expect(await launch(root, [AS_NODE_20], 'a b').ended).toMatchObject({
      code: 2,
      stdout: `${process.versions.node} a b\n`,
    });
  });

  it.each([
    ['SIGTERM', 'working\nstopped\n'],
    ['SIGKILL', 'working\n'],
  ] as const)('takes the newer one with it on %s', async (signal, stdout) => {
    const root = withFetchedNode(`
      process.on('SIGTERM', () => { console.log('stopped'); process.exit(); });
      setTimeout(() => console.log('outlived the launcher'), 20_000);
      console.log('working');`);
    const launcher = launch(root, [AS_NODE_20]);
    await launcher.printed(/working/);
    // The two share their output, so it closes only when both have ended.
    expect(await launcher.stop(signal)).toMatchObject({ stdout });
  });
});

describe('in a checkout', () => {
  const lockfile = (packages: object) => JSON.stringify({ packages });
  const here = { version: '1', optional: true, os: [process.platform], cpu: [process.arch] };
  const tool = { version: '1', optionalDependencies: { gnu: '1', musl: '1', other: '1' } };
  const locked = {
    '': {},
    'node_modules/tool': tool,
    'node_modules/gnu': here,
    'node_modules/musl': here,
    'node_modules/other': { ...here, os: ['aix'] },
  };
  const installed = { 'node_modules/tool': tool, 'node_modules/gnu': here };
  const lockfiles = (packages: object) => ({
    'package-lock.json': lockfile(locked),
    'node_modules/.package-lock.json': lockfile(packages),
  });

  it.each([
    ['all that this machine needs', installed, true],
    ['another version', { ...installed, 'node_modules/tool': { version: '2' } }, false],
    ['no native build', { 'node_modules/tool': tool }, false],
  ])('knows an install that has %s', (_, packages, isEnough) => {
    expect(isInstalled(folderWith(lockfiles(packages)))).toBe(isEnough);
  });

  it('builds only when a source is newer than the build', async () => {
    const folders = ['schema', 'migrations', 'orchestrator', 'server', 'cli', 'client'];
    const empty = [
      ...folders.map((folder) => `${folder}/deep/code.ts`),
      'tsconfig.json',
      'build.config.ts',
      'dist/.built',
    ];
    const root = packageWith('console.log("ran")', {
      ...lockfiles(installed),
      ...Object.fromEntries(empty.map((name) => [name, ''])),
    });
    const touch = (name: string, minutesAhead: number) =>
      utimesSync(join(root, name), new Date(), new Date(Date.now() + minutesAhead * 60_000));

    touch('dist/.built', 1);
    expect(await launch(root, []).ended).toMatchObject({ stdout: 'ran\n', stderr: '' });
    touch('server/deep/code.ts', 2);
    expect((await launch(root, []).ended).stderr).toMatch(/^moothall: building…/);
  });
});
