import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { stepHref, STEPS, type Draft, type Step } from './draft-state.ts';
import styles from './diagnosis.module.css';

const NAMES: Record<Step, string> = {
  files: 'Files',
  tables: 'Tables',
  runs: 'Runs',
  start: 'Start',
};

export function Steps({ draft, current }: { draft: Draft | undefined; current: Step }): ReactNode {
  return (
    <nav aria-label="Steps">
      <ol className={styles.steps}>
        {STEPS.map((step) => (
          <li key={step} aria-current={step === current ? 'step' : undefined}>
            {draft?.files.length ? (
              <Link href={stepHref(draft, step)}>{NAMES[step]}</Link>
            ) : (
              <span>{NAMES[step]}</span>
            )}
          </li>
        ))}
      </ol>
    </nav>
  );
}
