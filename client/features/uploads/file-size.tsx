import type { ReactNode } from 'react';

const KILO = 1000;

export function FileSize({ bytes }: { bytes: number }): ReactNode {
  const kilobytes = Math.ceil(bytes / KILO);
  return (
    <small>{kilobytes < KILO ? `${kilobytes} kB` : `${(kilobytes / KILO).toFixed(1)} MB`}</small>
  );
}
