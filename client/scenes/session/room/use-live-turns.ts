import { useEffect, useState } from 'react';
import { follow } from '../../../graphql/follow.ts';
import { TurnFramesDocument } from '../../../graphql/generated/operations.ts';
import { withFrame, type LiveTurn } from './live-turns.ts';

/** A finished turn stays this long, so that its message can take its place without a gap. */
const LINGER_MS = 1500;

export function useLiveTurns(id: string): readonly LiveTurn[] {
  const [turns, setTurns] = useState<readonly LiveTurn[]>([]);
  useEffect(() => {
    const drop = (key: string): void =>
      setTurns((before) => before.filter((turn) => turn.key !== key || !turn.done));
    return follow(TurnFramesDocument, {
      variables: () => ({ id }),
      onData({ tokens: frame }) {
        setTurns((before) => withFrame(before, frame));
        if (frame.done) setTimeout(drop, LINGER_MS, frame.key);
      },
      onRestart: () => setTurns([]),
    });
  }, [id]);
  return turns;
}
