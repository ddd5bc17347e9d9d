import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { csvOf } from './synthetic/recording.ts';
import { SCENARIOS } from './synthetic/scenarios.ts';

/** A question with a known answer. */
export interface EvalCase {
  id: string;
  /** The row of the table that it counts in. */
  group: string;
  /** The folder that a user would bring. */
  files: string;
  question: string;
  suspect: string[];
  baseline: string[];
  target: string | null;
  /** Any one of these counts as a hit. Empty for a control, in which nothing is wrong. */
  causes: string[];
  /** Only all of them together count. */
  areApart?: boolean;
}

const caseFile = z.object({
  id: z.string(),
  domain: z.string(),
  question: z.string(),
  suspect: z.array(z.string()),
  baseline: z.array(z.string()),
  truth: z.object({ signals: z.array(z.string()) }),
});

/** The labelled cases in a folder: `<id>/case.json` beside `<id>/files/`. */
export async function publicCases(folder: string): Promise<EvalCase[]> {
  const paths = (await readdir(folder, { recursive: true })).filter((path) =>
    path.endsWith('case.json'),
  );
  return Promise.all(
    paths.toSorted().map(async (path) => {
      const { domain, truth, ...asked } = caseFile.parse(
        JSON.parse(await readFile(join(folder, path), 'utf8')),
      );
      return {
        ...asked,
        group: domain,
        files: join(folder, path, '..', 'files'),
        target: null,
        causes: truth.signals,
      };
    }),
  );
}

/** Writes each scenario under `folder`, once for every seed from 1 to `seeds`. */
export async function generatedCases(folder: string, seeds: number): Promise<EvalCase[]> {
  const cases: EvalCase[] = [];
  for (const [group, record] of Object.entries(SCENARIOS)) {
    for (let seed = 1; seed <= seeds; seed++) {
      const recording = record(seed);
      const id = `${group.replaceAll(' ', '-')}-${seed}`;
      const files = join(folder, id);
      await mkdir(files, { recursive: true });
      await writeFile(join(files, 'runs.csv'), csvOf(recording));
      const { suspects: suspect, target, causes, areApart } = recording;
      cases.push({
        id,
        group,
        files,
        question: 'What went wrong?',
        suspect,
        baseline: [],
        target,
        causes,
        areApart,
      });
    }
  }
  return cases;
}

/** Hit rates in percent, as "top-1 / top-3 / top-5", by domain and then by method. */
export async function publishedBaselines(
  folder: string,
): Promise<Map<string, Record<string, string>>> {
  const readme = await readFile(join(folder, 'README.md'), 'utf8');
  const rows = readme.matchAll(
    /^\| (\w+) \| \d+ \| (\d+ \/ \d+ \/ \d+) \| (\d+ \/ \d+ \/ \d+) \|/gm,
  );
  return new Map(
    rows.map(([, domain = '', maxZ = '', runZ = '']) => [domain, { 'max-z': maxZ, 'run-z': runZ }]),
  );
}
