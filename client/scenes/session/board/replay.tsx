import type { ReactNode } from 'react';
import styles from './board.module.css';

export interface Stop {
  name: string;
  turn: number;
}

interface ReplayProps {
  stops: readonly Stop[];
  /** Null is the board as it is now. */
  afterTurn: number | null;
  onChange: (afterTurn: number | null) => void;
}

export function Replay({ stops, afterTurn, onChange }: ReplayProps): ReactNode {
  const past = stops.slice(0, -1);
  if (past.length === 0) return <span />;

  const index = past.findIndex(({ turn }) => turn === afterTurn);
  const shown = past[index] ? `After: ${past[index].name}` : 'Latest';
  return (
    <div className={styles.replay}>
      <label>
        Replay
        <input
          type="range"
          max={past.length}
          value={index === -1 ? past.length : index}
          aria-valuetext={shown}
          onChange={({ target }) => onChange(past[target.valueAsNumber]?.turn ?? null)}
        />
      </label>
      <span className="quiet">{shown}</span>
    </div>
  );
}
