import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './tone.module.css';

export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad';

interface Toned {
  tone?: Tone;
  children: ReactNode;
}

const ICONS = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
};

export function Badge({ tone = 'neutral', children }: Toned): ReactNode {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}

/** Shows nothing while it has nothing to say, so an action's `error` can be passed as it is. */
export function Notice({ tone = 'neutral', children }: Toned): ReactNode {
  if (!children) return null;
  const Icon = ICONS[tone];
  return (
    <div className={styles.notice} data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}
