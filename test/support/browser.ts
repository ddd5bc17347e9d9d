import { existsSync } from 'node:fs';
import { type Browser, chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { needs, type Skippable } from './needs.ts';

const CHROMIUM = '/usr/bin/chromium';

/** The system's Chromium, closed when the current test ends. */
export async function openBrowser(context: Skippable): Promise<Browser> {
  const executablePath = needs(
    context,
    existsSync(CHROMIUM) && CHROMIUM,
    'Chromium is not installed',
  );
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  return browser;
}
