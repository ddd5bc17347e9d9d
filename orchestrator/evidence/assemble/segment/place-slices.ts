import type { PlacedData } from '../assembly-steps.ts';
import type { Placement } from '../placement.ts';
import { eventsIn } from '../prose.ts';
import { rowsAsSignals } from './rows-as-signals.ts';
import type { Answerable } from './subject.ts';

export function placeSlices(
  placement: Placement,
  { main, measures, dimensions }: Answerable,
): PlacedData {
  const { runs, clock, stretches } = placement;
  const own = stretches.filter(({ layout }) => layout.family === main.family);
  const { signals, breakdown } = rowsAsSignals(
    { ...placement, stretches: own },
    measures,
    dimensions.columns,
  );
  const events = stretches.flatMap(eventsIn).sort((a, b) => a.time - b.time);
  const byName = new Map(signals.map(({ signal, byRun }) => [signal.name, byRun]));
  return {
    dataset: {
      runs,
      clock,
      breakdown,
      signals: signals.map(({ signal }) => signal),
      events: events.map(({ run, time, text }) => ({ run, time, text })),
      series: (run, signal) => byName.get(signal)?.get(run),
    },
    signals,
    events,
    stretches,
  };
}
