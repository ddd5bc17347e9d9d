import type { ReactNode } from 'react';
import { formatUsd } from '../../../../schema/domain/spend.ts';
import { Labelled } from '../../../ui/list.tsx';
import { Meter } from '../../../ui/meter.tsx';
import { useSession } from '../session-context.ts';

const inTokens = (count: number): string => count.toLocaleString('en-GB');

export function Cost(): ReactNode {
  const { cap, spending, panel } = useSession();
  const { usd, unpricedTokens } = spending.total;
  const usesModels = panel.seats.some(({ model }) => model) || spending.lines.length > 0;
  if (!usesModels) return <Labelled label="Cost">None: no model is used.</Labelled>;

  return (
    <Labelled label="Cost against the cap">
      {cap.usd > 0 && (
        <div>
          {formatUsd(usd)} <span className="quiet">of {formatUsd(cap.usd)}</span>
          <Meter label="Dollars spent" value={usd} max={cap.usd} />
        </div>
      )}
      {cap.unpricedTokens > 0 && (
        <div>
          {inTokens(unpricedTokens)}{' '}
          <span className="quiet">of {inTokens(cap.unpricedTokens)} unpriced tokens</span>
          <Meter label="Tokens spent" value={unpricedTokens} max={cap.unpricedTokens} />
        </div>
      )}
    </Labelled>
  );
}
