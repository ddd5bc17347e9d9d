import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { SessionSourcesDocument } from '../../../graphql/generated/operations.ts';
import { Section } from '../../../ui/layout.tsx';
import { List } from '../../../ui/list.tsx';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { useLiveQuery } from '../use-live.ts';
import { SourceCard } from './source-card.tsx';

export function Sources(): ReactNode {
  return (
    <Loaded query={useLiveQuery(SessionSourcesDocument)}>
      {({ session }) =>
        session?.sources.length ? (
          <Section
            title="What the seats retrieved"
            description="Cited or not. Each excerpt is all that the seat saw."
          >
            <List items={session.sources} look="ruled">
              {(source) => <SourceCard key={source.id} source={source} />}
            </List>
          </Section>
        ) : (
          <Empty icon={<BookOpen />} title="No sources">
            Web pages and documents appear here when a seat retrieves them.
          </Empty>
        )
      }
    </Loaded>
  );
}
