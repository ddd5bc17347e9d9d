import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { Link } from 'wouter';
import { useTeam } from '../../features/viewer/viewer.ts';
import { PanelListDocument } from '../../graphql/generated/operations.ts';
import { Card, Page, Row, Section, Stack } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Badge } from '../../ui/tone.tsx';
import styles from './panels.module.css';

const GROUPS = [
  { kind: 'DIAGNOSIS', title: 'For a diagnosis' },
  { kind: 'DECISION', title: 'For a decision' },
];

export default function Panels(): ReactNode {
  const query = useQuery({ query: PanelListDocument, variables: { teamId: useTeam().id } });
  return (
    <Page
      title="Panels"
      description="Who sits at the table. Open one to read its seats, or to make a copy of your own."
    >
      <Loaded query={query}>
        {({ team }) =>
          GROUPS.map(({ kind, title }) => (
            <Section key={kind} title={title}>
              <div className={styles.grid}>
                {team?.panels
                  .filter((panel) => panel.kind === kind)
                  .map(({ id, name, description, curated, seats }) => (
                    <Link key={id} href={`/panels/${id}`} className={styles.link}>
                      <Card>
                        <Stack gap={2}>
                          <Row spread>
                            <h3>{name}</h3>
                            {!curated && <Badge tone="accent">Your team’s</Badge>}
                          </Row>
                          <p>{description}</p>
                          <small>{seats.map((seat) => seat.name).join(' · ')}</small>
                        </Stack>
                      </Card>
                    </Link>
                  ))}
              </div>
            </Section>
          ))
        }
      </Loaded>
    </Page>
  );
}
