import type { ReactNode } from 'react';
import styles from './session.module.css';

const MOST_INITIALS = 2;

/** People are round and seats are square. The name itself must stand beside it. */
export function Avatar({
  name,
  isPerson = false,
}: {
  name: string;
  isPerson?: boolean;
}): ReactNode {
  const initials = name.match(/(?<![\p{L}'’])\p{Lu}/gu) ?? name.match(/[\p{L}\d]/u) ?? [];
  return (
    <span className={styles.avatar} data-person={isPerson} aria-hidden>
      {initials.slice(0, MOST_INITIALS).join('').toUpperCase()}
    </span>
  );
}
