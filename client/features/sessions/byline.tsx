import type { ReactNode } from 'react';
import type { SessionKind } from '../../graphql/generated/operations.ts';
import { Time } from '../../ui/time.tsx';

interface BylineProps {
  kind: SessionKind;
  createdBy: { name: string } | null;
  createdAt: string;
}

export function Byline({ kind, createdBy, createdAt }: BylineProps): ReactNode {
  return (
    <>
      {kind === 'DIAGNOSIS' ? 'Diagnosis' : 'Decision'} · {createdBy && `${createdBy.name} · `}
      <Time at={createdAt} />
    </>
  );
}
