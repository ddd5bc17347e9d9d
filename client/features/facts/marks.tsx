import { Link2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FactMarkFragment, Tier } from '../../graphql/generated/operations.ts';
import { useCitations } from './citations.ts';
import type { Piece, Unbacked } from './pieces.ts';
import { prefetchFact } from './prefetch.ts';
import { TIERS } from './tiers.ts';
import styles from './marks.module.css';

const UNBACKED: Record<Unbacked, { note: string; meaning: string }> = {
  own: { note: 'unsourced', meaning: 'The seat’s own figure. It cites no source.' },
  proposed: { note: 'proposed', meaning: 'Proposed, not measured.' },
  unverified: { note: 'unverified', meaning: 'Nothing that is cited says this.' },
};

export function Pieces({ pieces }: { pieces: readonly Piece[] }): ReactNode {
  return pieces.map((piece, index) => <PieceView key={index} piece={piece} />);
}

export function PieceView({ piece }: { piece: Piece }): ReactNode {
  if (typeof piece === 'string') return piece;
  if (piece.kind === 'fact') return <FactLink fact={piece.fact}>{piece.text}</FactLink>;
  if (piece.kind === 'source') return <SourceLink source={piece.source}>{piece.text}</SourceLink>;
  const { note, meaning } = UNBACKED[piece.kind];
  return (
    <span className={styles.unbacked} data-kind={piece.kind} title={meaning}>
      <span>{piece.text}</span>
      <small>
        {piece.kind === 'unverified' && <TriangleAlert />} {note}
      </small>
    </span>
  );
}

/** Full, half or empty, so that tiers differ by shape. */
export function TierMark({ tier }: { tier: Tier }): ReactNode {
  return <span className={styles.tier} data-tier={tier} />;
}

export function FactLink({
  fact,
  children,
}: {
  fact: FactMarkFragment;
  children: ReactNode;
}): ReactNode {
  const { open, sessionId, filesOf } = useCitations();
  const { code, tier, label, text } = fact;
  const prefetch = (): void => void prefetchFact({ sessionId, filesOf, code });
  return (
    <button
      type="button"
      className={styles.link}
      data-fact={code}
      data-tier={tier}
      aria-haspopup="dialog"
      title={`${TIERS[tier].name}: ${label} is ${text}`}
      onPointerEnter={prefetch}
      onFocus={prefetch}
      onClick={() => open({ kind: 'fact', code, sessionId })}
    >
      {children}
      <TierMark tier={tier} />
    </button>
  );
}

interface SourceLinkProps {
  source: { code: string; title: string };
  children: ReactNode;
}

export function SourceLink({ source: { code, title }, children }: SourceLinkProps): ReactNode {
  const { open, sessionId } = useCitations();
  return (
    <button
      type="button"
      className={styles.link}
      data-source={code}
      aria-haspopup="dialog"
      title={title}
      onClick={() => open({ kind: 'source', code, sessionId })}
    >
      {children}
      <Link2 />
    </button>
  );
}

export function TierKey(): ReactNode {
  return (
    <small>
      Each marked number opens its source: <TierMark tier="MEASURED" /> measured,{' '}
      <TierMark tier="DERIVED" /> derived from measurements, <TierMark tier="MODELED" /> modeled on
      an assumption. The check shows that a number is real, not that the argument is right.
    </small>
  );
}
