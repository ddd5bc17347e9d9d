// Runs a command of the checkout, such as `vitest`, on a Node that is new enough and after the build.
import { delimiter, join } from 'node:path';
import { ROOT } from './launcher/checkout.js';
import { handOver } from './launcher/hand-over.js';
import { launch } from './launcher/launch.js';

await launch(() => {
  const [command, ...args] = process.argv.slice(2);
  if (!command) return undefined;
  const PATH = [join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
  return handOver(command, args, { env: { ...process.env, PATH }, stdio: 'inherit' });
});
