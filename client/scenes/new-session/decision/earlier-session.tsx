import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { Link } from 'wouter';
import { EarlierQuestionDocument } from '../../../graphql/generated/operations.ts';
import { Notice } from '../../../ui/tone.tsx';

/** The session that a linked decision takes further. */
export function EarlierSession({ id }: { id: string }): ReactNode {
  const [{ data }] = useQuery({ query: EarlierQuestionDocument, variables: { id } });
  if (!data?.session) return null;
  return (
    <Notice tone="accent">
      The panel is told the outcome of{' '}
      <Link href={`/sessions/${data.session.id}`}>{data.session.question}</Link>
    </Notice>
  );
}
