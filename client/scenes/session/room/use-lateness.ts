import { useEffect, useState } from 'react';
import useLocalStorageState from 'use-local-storage-state';
import { useViewer } from '../../../features/viewer/viewer.ts';
import type { Transcript } from './use-transcript.ts';

/** Fewer are quicker read than summed up. */
const FEWEST_MISSED = 4;

export interface Lateness {
  /** How many messages came before the reader did, if that calls for a catch-up. Otherwise 0. */
  missed: number;
  dismiss: () => void;
}

/** This browser remembers how far a session had come when the reader last had it open. */
export function useLateness(id: string, { messages: { length }, upTo }: Transcript): Lateness {
  const [seen, setSeen] = useLocalStorageState(`moothall.seen.${useViewer().id}.${id}`, {
    defaultValue: 0,
    storageSync: false,
  });
  const [missed, setMissed] = useState<number>();
  if (missed === undefined && upTo !== null)
    setMissed(length - seen < FEWEST_MISSED ? 0 : length - seen);

  const hasArrived = missed !== undefined;
  useEffect(() => {
    if (hasArrived) setSeen(length);
  }, [hasArrived, length, setSeen]);
  return { missed: missed ?? 0, dismiss: () => setMissed(0) };
}
