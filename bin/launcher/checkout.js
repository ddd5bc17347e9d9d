import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInstalled } from './packages.js';
import { alone, runStep, runTool } from './setup-step.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const SOURCE_FOLDERS = ['schema', 'migrations', 'orchestrator', 'server', 'cli', 'client'];
const BUILD_INPUTS = [
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'build.config.ts',
  join('node_modules', '.package-lock.json'),
];
const WRITTEN_BY_BUILD = join(ROOT, 'client', 'graphql', 'generated');
const PANELS = join('orchestrator', 'panels');
const BUILD_STAMP = join(ROOT, 'dist', '.built');

/** In a checkout, installs and builds whatever is missing or stale. An installed package is left alone. */
export async function prepareCheckout() {
  if (!existsSync(join(ROOT, 'build.config.ts')) || isBuilt()) return;
  await alone(join(ROOT, '.launcher.lock'), async () => {
    if (!isInstalled(ROOT)) await install();
    if (!isBuilt()) await build();
  });
}

/** Every command in a checkout waits for this, so it reads no file and normalises no path. */
function isBuilt() {
  const builtAt = changedAt(BUILD_STAMP);
  const isOlder = (path) => changedAt(path) <= builtAt;
  // A folder's own time moves when a file in it is deleted.
  const isAllOlder = (folder) =>
    folder === WRITTEN_BY_BUILD ||
    (isOlder(folder) &&
      readdirSync(folder, { withFileTypes: true }).every((entry) =>
        (entry.isDirectory() ? isAllOlder : isOlder)(folder + sep + entry.name),
      ));
  return (
    BUILD_INPUTS.every((name) => isOlder(ROOT + name)) &&
    SOURCE_FOLDERS.every((name) => isAllOlder(ROOT + name))
  );
}

/** What is missing is neither older nor newer than anything. */
function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? NaN;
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
  return runStep('installing packages', 'npm', ['ci', '--prefix', '.', ...flags], { cwd: ROOT });
}

async function build() {
  mkdirSync(WRITTEN_BY_BUILD, { recursive: true });
  const startedAt = new Date();
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  await runTool('building', 'vite', ['build', '--config', 'build.config.ts'], ROOT);
  const isData = (path) => !path.endsWith('.ts');
  cpSync(join(ROOT, PANELS), join(ROOT, 'dist', 'cli'), { recursive: true, filter: isData });
  await runTool(
    'typing the web app’s queries',
    'graphql-codegen',
    ['--config', 'client/codegen.yml'],
    ROOT,
  );
  await runTool('building the web app', 'vite', ['build', 'client'], ROOT);
  writeFileSync(BUILD_STAMP, '');
  // A file saved during the build still counts as newer.
  utimesSync(BUILD_STAMP, startedAt, startedAt);
}
