import { GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import { Claim } from '../../../features/facts/cited-text.tsx';
import type { DisputedFragment } from '../../../graphql/generated/operations.ts';
import { Expander } from '../../../ui/expander.tsx';
import { Columns, Row, Stack } from '../../../ui/layout.tsx';
import { Labelled, List } from '../../../ui/list.tsx';
import { Badge } from '../../../ui/tone.tsx';
import { useSeatName } from '../session-context.ts';
import { Proposal, Testimonies } from './claims.tsx';
import { STANCES } from './stances.ts';
import { Tally } from './tally.tsx';
import styles from './board.module.css';

export type Hypothesis = Omit<DisputedFragment, 'mergedInto' | '__typename'>;

export function HypothesisTitle({
  hypothesis,
}: {
  hypothesis: Pick<Hypothesis, 'title' | 'evidence'>;
}): ReactNode {
  return (
    <Claim
      text={hypothesis.title}
      facts={[]}
      restsOn={hypothesis.evidence.flatMap(({ facts }) => facts)}
    />
  );
}

interface HypothesisCardProps {
  hypothesis: Hypothesis;
  /** Those that were merged into it. */
  absorbed?: readonly Hypothesis[];
}

export function HypothesisCard({ hypothesis, absorbed = [] }: HypothesisCardProps): ReactNode {
  const { code, status, votes } = hypothesis;
  return (
    <Stack gap={1}>
      <Row gap={3} spread>
        <p className={styles.title} data-status={status}>
          <span className="quiet">{code}</span> <HypothesisTitle hypothesis={hypothesis} />{' '}
          {status === 'REJECTED' && <Badge tone="bad">Rejected</Badge>}
        </p>
        <Tally votes={votes} />
      </Row>
      {absorbed.map((merged) => (
        <small key={merged.code} className={styles.merged}>
          <GitMerge /> Took in {merged.code}: <HypothesisTitle hypothesis={merged} />
        </small>
      ))}
      <Expander summary="Evidence, stances and next step">
        <Case hypothesis={hypothesis} />
      </Expander>
    </Stack>
  );
}

function Case({
  hypothesis: { evidence, stances, nextStep, wouldSettle, proposedBy },
}: {
  hypothesis: Hypothesis;
}): ReactNode {
  const seatName = useSeatName();
  const restsOn = evidence.flatMap(({ facts }) => facts);
  return (
    <Stack>
      <Columns gap={5}>
        <Labelled label="For">
          <Testimonies claims={evidence.filter(({ bearing }) => bearing === 'FOR')} />
        </Labelled>
        <Labelled label="Against">
          <Testimonies claims={evidence.filter(({ bearing }) => bearing === 'AGAINST')} />
        </Labelled>
      </Columns>
      <Labelled label={`Stances · proposed by ${seatName(proposedBy)}`}>
        <List items={stances}>
          {({ seatId, stance, reason, facts }) => (
            <>
              <Badge tone={STANCES[stance].tone}>{STANCES[stance].name}</Badge>{' '}
              <strong>{seatName(seatId)}:</strong>{' '}
              <Claim text={reason} facts={facts} restsOn={restsOn} />
            </>
          )}
        </List>
      </Labelled>
      <Columns gap={5}>
        <Proposal label="What to do next" text={nextStep} facts={restsOn} />
        <Proposal label="What would settle it" text={wouldSettle} facts={restsOn} />
      </Columns>
    </Stack>
  );
}
