import type { ReactNode } from 'react';
import { Claim } from '../../../features/facts/cited-text.tsx';
import type { TestimonyFragment } from '../../../graphql/generated/operations.ts';
import { Labelled, List } from '../../../ui/list.tsx';
import { useSeatName } from '../session-context.ts';
import styles from './board.module.css';

export function Testimonies({ claims }: { claims: readonly TestimonyFragment[] }): ReactNode {
  const seatName = useSeatName();
  if (claims.length === 0) return <p className="quiet">Nothing.</p>;
  return (
    <List items={claims} look="bullets">
      {({ text, facts, seatId }) => (
        <>
          <Claim text={text} facts={facts} />{' '}
          <small className={styles.by}>{seatName(seatId)}</small>
        </>
      )}
    </List>
  );
}

export function Proposal({
  label,
  text,
  facts,
}: { label: string } & Pick<TestimonyFragment, 'text' | 'facts'>): ReactNode {
  if (!text) return null;
  return (
    <Labelled label={label}>
      <p>
        <Claim text={text} facts={facts} as="proposal" />
      </p>
    </Labelled>
  );
}
