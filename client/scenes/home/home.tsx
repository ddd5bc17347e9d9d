import { Landmark, Scale, SearchX, Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import { STATUSES } from '../../features/sessions/status-badge.tsx';
import { useTeam } from '../../features/viewer/viewer.ts';
import type {
  SessionFilter,
  SessionKind,
  SessionStatus,
} from '../../graphql/generated/operations.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Checkbox, Select, TextField, type Option } from '../../ui/fields.tsx';
import { Page, Section, Stack } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { SessionList } from './session-list.tsx';
import styles from './home.module.css';

const TYPING_PAUSE_MS = 250;

const KINDS: Option<SessionKind | ''>[] = [
  { value: '', label: 'Any kind' },
  { value: 'DIAGNOSIS', label: 'Diagnoses' },
  { value: 'DECISION', label: 'Decisions' },
];

const STATUS_OPTIONS: Option<SessionStatus | ''>[] = [
  { value: '', label: 'Any status' },
  ...Object.entries(STATUSES).map(([value, { label }]) => ({
    value: value as SessionStatus,
    label,
  })),
];

interface Filters {
  words: string;
  kind: SessionKind | '';
  status: SessionStatus | '';
  archived: boolean;
}

export default function Home(): ReactNode {
  const team = useTeam();
  const [{ words, kind, status, archived }, field] = useFields<Filters>({
    words: '',
    kind: '',
    status: '',
    archived: false,
  });
  const [searched] = useDebounce(words.trim(), TYPING_PAUSE_MS);

  const filter: SessionFilter = {
    words: searched || null,
    kind: kind || null,
    status: status ? [status] : null,
    archived,
  };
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
        <search className={styles.filters}>
          <TextField
            label="Search"
            hideLabel
            type="search"
            placeholder="Search questions and transcripts"
            {...field('words')}
          />
          <Select label="Kind" hideLabel options={KINDS} {...field('kind')} />
          <Select label="Status" hideLabel options={STATUS_OPTIONS} {...field('status')} />
          <Checkbox label="Archived" {...field('archived')} />
        </search>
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
