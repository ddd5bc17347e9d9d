import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CombinedError } from 'urql';
import { messageOf } from '../graphql/use-action.ts';
import { Button } from './button.tsx';
import styles from './states.module.css';

export function Loading({ label = 'Loading' }: { label?: string }): ReactNode {
  return (
    <div className={styles.loading} role="status" aria-label={label}>
      <span />
      <span />
      <span />
    </div>
  );
}

interface EmptyProps {
  icon: ReactNode;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className={styles.empty}>
      {icon}
      <strong>{title}</strong>
      {children && <p className="quiet">{children}</p>}
      {action}
    </div>
  );
}

export function Failed({ message, onRetry }: { message: string; onRetry: () => void }): ReactNode {
  return (
    <div role="alert">
      <Empty
        icon={<CircleAlert />}
        title="This could not be shown"
        action={<Button onClick={onRetry}>Try again</Button>}
      >
        {message}
      </Empty>
    </div>
  );
}

interface LoadedProps<Data> {
  /** What `useQuery` returns. */
  query: readonly [{ data?: Data | null; error?: CombinedError }, () => void];
  children: (data: Data) => ReactNode;
}

/** A query's data, or its loading or error state. */
export function Loaded<Data>({
  query: [{ data, error }, retry],
  children,
}: LoadedProps<Data>): ReactNode {
  if (data) return children(data);
  return error ? <Failed message={messageOf(error)} onRetry={() => retry()} /> : <Loading />;
}
