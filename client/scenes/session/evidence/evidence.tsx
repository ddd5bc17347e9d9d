import { ChartLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from 'urql';
import { FindingsDocument } from '../../../graphql/generated/operations.ts';
import { Stack } from '../../../ui/layout.tsx';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { useSession } from '../session-context.ts';
import { CrossRunTable } from './cross-run-table.tsx';
import { DataAudit } from './data-audit.tsx';
import { Divergence } from './divergence.tsx';
import { Signals } from './signals.tsx';

export function Evidence(): ReactNode {
  const { id, purgedAt } = useSession();
  return (
    <Loaded query={useQuery({ query: FindingsDocument, variables: { id } })}>
      {({ session }) => {
        const analysis = session?.analysis;
        if (!analysis) {
          return (
            <Empty
              icon={<ChartLine />}
              title={purgedAt ? 'The files have been purged' : 'The files are not analysed yet'}
            >
              {purgedAt
                ? 'An outcome keeps its own charts and facts.'
                : 'Signals appear here as soon as they are.'}
            </Empty>
          );
        }
        return (
          <Stack gap={6}>
            <Signals signals={analysis.signals} />
            <Divergence analysis={analysis} />
            <CrossRunTable runs={analysis.summary.runs} />
            <DataAudit summary={analysis.summary} />
          </Stack>
        );
      }}
    </Loaded>
  );
}
