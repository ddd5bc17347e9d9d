import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { useCitations } from '../../../features/facts/citations.ts';
import { SessionSourcesDocument } from '../../../graphql/generated/operations.ts';
import { Dialog, type Closable } from '../../../ui/dialog.tsx';
import { Empty, Loaded, Loading } from '../../../ui/states.tsx';
import { useSession } from '../session-context.ts';
import { useRefresh } from '../use-live.ts';
import { SourceCard } from './source-card.tsx';

export function SourceSheet({ code, onClose }: Closable & { code: string }): ReactNode {
  const query = useQuery({
    query: SessionSourcesDocument,
    variables: { id: useCitations().sessionId },
  });
  useRefresh(query, useSession().revision);
  return (
    <Dialog title="Where it comes from" shape="sheet" onClose={onClose}>
      <Loaded query={query}>
        {({ session }) => {
          const source = session?.sources.find((one) => one.code === code);
          if (source) return <SourceCard source={source} />;
          return query[0].stale ? (
            <Loading />
          ) : (
            <Empty icon={<SearchX />} title="There is no such source" />
          );
        }}
      </Loaded>
    </Dialog>
  );
}
