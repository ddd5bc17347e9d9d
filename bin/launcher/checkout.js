import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { alone, runStep } from './setup-step.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const SOURCE_FOLDERS = ['schema', 'migrations', 'orchestrator', 'server', 'cli', 'client'];
const BUILD_SETTINGS = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
];
const WRITTEN_BY_BUILD = join('client', 'graphql', 'generated');
const PANELS = join('orchestrator', 'panels');
const BUILD_STAMP = join(ROOT, 'dist', '.built');

/** In a checkout, installs and builds whatever is missing or stale. An installed package is left alone. */
export async function prepareCheckout() {
  if (!existsSync(join(ROOT, 'tsconfig.build.json')) || (isInstalled() && isBuilt())) return;
  await alone(join(ROOT, '.launcher.lock'), async () => {
    if (!isInstalled()) await install();
    if (!isBuilt()) await build();
  });
}

function isInstalled() {
  const record = join(ROOT, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(ROOT, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      path === '' || optional || installed[path]?.version === version,
  );
}

function packagesIn(lockfile) {
  return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
}

function isBuilt() {
  const builtAt = statSync(BUILD_STAMP, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // A folder's own time moves when a file in it is deleted.
  const sources = SOURCE_FOLDERS.flatMap((folder) => [
    folder,
    ...readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  ]).filter((path) => !path.startsWith(WRITTEN_BY_BUILD));
  return [...BUILD_SETTINGS, ...sources].every(
    (path) => statSync(join(ROOT, path)).mtimeMs <= builtAt,
  );
}

function install() {
  // The flags undo what an outer `npm install --global` or `--omit=dev` passes down.
  const flags = [
    '--include=dev',
    '--include=optional',
    '--global=false',
    '--dry-run=false',
    '--ignore-scripts',
  ];
  return runStep('installing packages', 'npm', ['ci', '--prefix', ROOT, ...flags], { cwd: ROOT });
}

async function build() {
  mkdirSync(join(ROOT, WRITTEN_BY_BUILD), { recursive: true });
  const startedAt = new Date();
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  await runStep('building', tool('tsc'), ['--project', 'tsconfig.build.json'], { cwd: ROOT });
  const isData = (path) => !path.endsWith('.ts');
  cpSync(join(ROOT, PANELS), join(ROOT, 'dist', PANELS), { recursive: true, filter: isData });
  await runStep(
    'typing the web app’s queries',
    tool('graphql-codegen'),
    ['--config', 'client/codegen.yml'],
    { cwd: ROOT },
  );
  await runStep('building the web app', tool('vite'), ['build', 'client'], { cwd: ROOT });
  writeFileSync(BUILD_STAMP, '');
  // A file saved during the build still counts as newer.
  utimesSync(BUILD_STAMP, startedAt, startedAt);
}

function tool(name) {
  return join(ROOT, 'node_modules', '.bin', name);
}
