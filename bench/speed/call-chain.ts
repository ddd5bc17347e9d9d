import { setTimeout as sleep } from 'node:timers/promises';
import { settled } from '../../test/support/api.ts';
import { Installation, pacedModel, start } from '../../test/support/installation.ts';
import { figure, type Figure, type Options } from './figure.ts';
import { SECOND_MS } from './measure.ts';
import { BUILT } from './product.ts';
import { timesOf, WORKLOADS } from './sessions.ts';

/** The most calls in a row of which each began after the one before had been answered. */
function longestChain(arrivals: readonly number[], callMs: number): number {
  let length = 0;
  let answeredAt = 0;
  for (const arrival of arrivals) {
    if (arrival < answeredAt) continue;
    length += 1;
    answeredAt = arrival + callMs;
  }
  return length;
}

/** On the embedded database, from the first call to the conclusion. */
export async function callChain({ trial }: Options): Promise<Figure[]> {
  const callMs = trial ? SECOND_MS / 5 : SECOND_MS;
  const model = await pacedModel(() => sleep(callMs));
  const { api } = await new Installation(model.env, BUILT).serve();

  async function timed(work: string, id: string): Promise<Figure> {
    await settled(api, await start(api, id));
    const { concluded } = await timesOf(api, id);
    const arrivals = model.requests.splice(0).map(({ receivedAt }) => receivedAt);
    const chain = longestChain(arrivals, callMs);
    const what = `a chain of ${chain} of its ${arrivals.length} calls`;
    const baseline = { what, value: (chain * callMs) / SECOND_MS };
    const value = (concluded - Math.min(...arrivals)) / SECOND_MS;
    return figure({ work, value, unit: 's', baseline, mark: 1.05 });
  }

  const figures = [];
  for (const { name, draft } of WORKLOADS) figures.push(await timed(`a ${name}`, await draft(api)));
  return figures;
}
