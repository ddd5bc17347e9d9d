import { useEffect, useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { Link } from 'wouter';
import { StatusBadge } from '../../features/sessions/status-badge.tsx';
import { useTeam } from '../../features/viewer/viewer.ts';
import {
  SessionListDocument,
  type SessionFilter,
  type SessionRowFragment,
} from '../../graphql/generated/operations.ts';
import { Button } from '../../ui/button.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Time } from '../../ui/time.tsx';
import styles from './session-list.module.css';

const REFRESH_MS = 10_000;

interface SessionListProps {
  filter: SessionFilter;
  /** Frames the rows, or is told that there are none. */
  children: (rows: ReactNode) => ReactNode;
  whenEmpty: ReactNode;
}

export function SessionList({ filter, children, whenEmpty }: SessionListProps): ReactNode {
  return (
    <SessionPage filter={filter} after={null} whenEmpty={whenEmpty}>
      {(rows) => children(<ul className={styles.list}>{rows}</ul>)}
    </SessionPage>
  );
}

/** One page of rows, which holds the next once that is asked for. */
function SessionPage({
  filter,
  after,
  whenEmpty,
  children,
}: SessionListProps & { after: string | null }): ReactNode {
  const query = useQuery({
    query: SessionListDocument,
    variables: { teamId: useTeam().id, filter, after },
  });
  const [showsMore, setShowsMore] = useState(false);

  const [, refresh] = query;
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [refresh]);

  const sessions = query[0].data?.sessions;
  if (!sessions) return after ? null : <Loaded query={query}>{() => null}</Loaded>;
  if (sessions.nodes.length === 0) return whenEmpty;

  const { hasNextPage, endCursor } = sessions.pageInfo;
  const more = showsMore ? (
    <SessionPage filter={filter} after={endCursor} whenEmpty={null}>
      {(rows) => rows}
    </SessionPage>
  ) : (
    <li className={styles.more}>
      <Button look="quiet" onClick={() => setShowsMore(true)}>
        Show older sessions
      </Button>
    </li>
  );
  return children(
    <>
      {sessions.nodes.map((session) => (
        <SessionRow key={session.id} session={session} />
      ))}
      {hasNextPage && more}
    </>,
  );
}

function SessionRow({ session }: { session: SessionRowFragment }): ReactNode {
  const {
    id,
    kind,
    question,
    createdAt,
    createdBy,
    wait,
    spending: { total },
  } = session;
  return (
    <li>
      <Link href={`/sessions/${id}`} className={styles.row}>
        <span className={styles.what}>
          <strong>{question}</strong>
          <span>{outcomeOf(session)}</span>
          <small>
            {kind === 'DIAGNOSIS' ? 'Diagnosis' : 'Decision'} ·{' '}
            {createdBy && `${createdBy.name} · `}
            <Time at={createdAt} /> ·{' '}
            {total.usd > 0 || total.unpricedTokens > 0 ? total.text : 'no model cost'}
            {wait?.deadline && (
              <>
                {' '}
                · closes <Time at={wait.deadline} />
              </>
            )}
          </small>
        </span>
        <StatusBadge {...session} />
      </Link>
    </li>
  );
}

function outcomeOf({ headline, kind }: SessionRowFragment): string | null {
  if (!headline) return null;
  if (headline.verdict === 'NOTHING_ABNORMAL') return 'Nothing abnormal';
  if (headline.verdict === 'INCONCLUSIVE') return 'Inconclusive';
  return (
    headline.text ?? (kind === 'DIAGNOSIS' ? 'Abnormal, with no cause agreed' : 'No consensus')
  );
}
