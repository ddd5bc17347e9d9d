import { Flag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  FlagSourceDocument,
  type RetrievedFragment,
  type SourceKind,
} from '../../../graphql/generated/operations.ts';
import { useAction } from '../../../graphql/use-action.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { FormDialog, type Closable } from '../../../ui/dialog.tsx';
import { TextArea } from '../../../ui/fields.tsx';
import { Row, Stack } from '../../../ui/layout.tsx';
import { Time } from '../../../ui/time.tsx';
import { Notice } from '../../../ui/tone.tsx';
import { useSession } from '../session-context.ts';
import styles from './source-card.module.css';

const KINDS: Record<SourceKind, string> = {
  WEB: 'Web page',
  ATTACHMENT: 'Attached file',
  TEAM_DOCUMENT: 'Team document',
};

export function SourceCard({ source }: { source: RetrievedFragment }): ReactNode {
  const { viewerCan } = useSession();
  const { code, kind, title, url, page, section, published, retrievedAt, excerpt, flags } = source;
  const origin = (url && URL.parse(url)?.host) ?? KINDS[kind];
  const particulars = [
    code,
    origin,
    page && `page ${page}`,
    section,
    published && `dated ${published}`,
  ];
  return (
    <Stack gap={2}>
      <Row spread>
        <Stack gap={1} className={styles.heading}>
          <strong>
            {url ? (
              <a href={url} target="_blank" rel="noopener noreferrer nofollow">
                {title}
              </a>
            ) : (
              title
            )}
          </strong>
          <small>
            {particulars.filter(Boolean).join(' · ')} · retrieved <Time at={retrievedAt} />
          </small>
        </Stack>
        {viewerCan.flagSource && (
          <DialogButton
            look="quiet"
            icon={<Flag />}
            aria-label={`Flag ${code}`}
            dialog={(close) => <FlagDialog source={source} onClose={close} />}
          >
            Flag
          </DialogButton>
        )}
      </Row>
      <Notice tone="warn">
        {flags.map(({ by, reason }) => `Flagged by ${by.name}: ${reason}`).join('\n')}
      </Notice>
      <blockquote className={styles.excerpt}>{excerpt}</blockquote>
    </Stack>
  );
}

function FlagDialog({
  source: { code, title },
  onClose,
}: Closable & { source: RetrievedFragment }): ReactNode {
  const { id } = useSession();
  const [reason, setReason] = useState('');
  const flag = useAction(FlagSourceDocument);
  return (
    <FormDialog
      title={`Flag “${title}”`}
      submit="Flag"
      action={flag}
      onSubmit={() => flag.run({ id, code, reason })}
      onClose={onClose}
    >
      <TextArea
        label="What is wrong with it"
        hint="The seats are told, and the outcome shows what rested on it."
        required
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
