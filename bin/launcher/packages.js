import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Whether `node_modules` holds what the lockfile asks for on this machine. */
export function isInstalled(root) {
  const record = join(root, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const [locked, installed] = [join(root, 'package-lock.json'), record].map(
    (lockfile) => JSON.parse(readFileSync(lockfile, 'utf8')).packages,
  );
  const has = (path) => installed[path]?.version === locked[path].version;

  // On an older Node, npm silently leaves out the native builds that ask for a newer one.
  function hasNativeBuild({ optionalDependencies = {} }) {
    const builds = Object.keys(optionalDependencies)
      .map((name) => `node_modules/${name}`)
      .filter(
        (path) =>
          locked[path]?.os?.includes(process.platform) && locked[path].cpu?.includes(process.arch),
      );
    // There may be one for each C library.
    return builds.length === 0 || builds.some(has);
  }

  return Object.entries(locked).every(
    ([path, entry]) => path === '' || entry.optional || (has(path) && hasNativeBuild(entry)),
  );
}
