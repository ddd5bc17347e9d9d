import { Landmark, Scale, SearchX, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTeam } from '../../features/viewer/viewer.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Page, Section, Stack } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';
import { Filters, useFilter } from './filters.tsx';
import { SessionList } from './session-list.tsx';

export default function Home(): ReactNode {
  const team = useTeam();
  const filter = useFilter();
  const isFiltered = Object.values(filter).some(Boolean);

  return (
    <Page
      title="Sessions"
      description={team.name}
      actions={team.viewerCan.contribute && <NewSessionButtons />}
    >
      <SessionList filter={{ awaitsMyVote: true }} whenEmpty={null}>
        {(rows) => <Section title="Waiting for your vote">{rows}</Section>}
      </SessionList>
      <Stack gap={3}>
        <Filters />
        <SessionList filter={filter} whenEmpty={isFiltered ? <NoMatch /> : <NoSessions />}>
          {(rows) => rows}
        </SessionList>
      </Stack>
    </Page>
  );
}

function NewSessionButtons(): ReactNode {
  return (
    <>
      <LinkButton href="/new/decision" icon={<Scale />}>
        New decision
      </LinkButton>
      <LinkButton href="/new/diagnosis" icon={<Stethoscope />} look="primary">
        New diagnosis
      </LinkButton>
    </>
  );
}

function NoMatch(): ReactNode {
  return (
    <Empty icon={<SearchX />} title="No session matches">
      Try other words, or fewer filters.
    </Empty>
  );
}

function NoSessions(): ReactNode {
  return (
    <Empty icon={<Landmark />} title="No sessions yet">
      A diagnosis finds out why a run went wrong, from your files. A decision puts a question to a
      panel.
    </Empty>
  );
}
