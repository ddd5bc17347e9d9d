#!/usr/bin/env node
import { launch } from './launcher/launch.js';

await launch(() => import('../dist/cli/main.js'));
