import type { ReactNode } from 'react';
import { ErrorBoundary as Boundary, getErrorMessage } from 'react-error-boundary';
import { Failed } from '../ui/states.tsx';

/** Shows a bug, or a screen that could not be fetched, until `resetKey` changes. */
export function ErrorBoundary({
  resetKey,
  children,
}: {
  resetKey?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Boundary
      resetKeys={[resetKey]}
      fallbackRender={({ error }) => (
        <Failed message={getErrorMessage(error) ?? ''} onRetry={() => location.reload()} />
      )}
    >
      {children}
    </Boundary>
  );
}
