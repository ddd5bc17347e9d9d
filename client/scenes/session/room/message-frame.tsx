import type { ReactNode } from 'react';
import type { SaidFragment } from '../../../graphql/generated/operations.ts';
import { Stack } from '../../../ui/layout.tsx';
import { Avatar } from '../avatar.tsx';
import styles from './message.module.css';

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

interface MessageFrameProps {
  message: SaidFragment;
  /** What stands beside the speaker's name. */
  note: string;
  children: ReactNode;
}

export function MessageFrame({
  message: { id, speaker, author, createdAt },
  note,
  children,
}: MessageFrameProps): ReactNode {
  const said = new Date(createdAt);
  return (
    <article
      id={anchorOf(id)}
      tabIndex={-1}
      className={styles.message}
      data-person={author !== null}
    >
      <Avatar name={speaker} isPerson={author !== null} />
      <Stack gap={2}>
        <header>
          <strong>{speaker}</strong>
          <small>{note}</small>
          <time dateTime={createdAt} title={said.toLocaleString()}>
            {clock.format(said)}
          </time>
        </header>
        {children}
      </Stack>
    </article>
  );
}

export function MessageLink({ id, children }: { id: string; children: ReactNode }): ReactNode {
  return <a href={`#${anchorOf(id)}`}>{children}</a>;
}

function anchorOf(id: string): string {
  return `message-${id}`;
}
