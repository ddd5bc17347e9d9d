import { emptyBoard } from '../../../schema/domain/board.ts';
import { factsAfter } from '../../../schema/domain/diagnosis-turns.ts';
import type { Fact } from '../../../schema/domain/fact.ts';
import { ANALYST_SEATS } from '../../panels/analyst-seats.ts';
import { runAnalyst } from '../analysts/run-analyst.ts';
import type { SeatBrief, SeatReply } from '../seat.ts';
import { interleaved } from './sections.ts';

/** What the built-in analysts would propose, as lines for the model seats to start from. */
export function analystFindings(brief: Pick<SeatBrief, 'turn' | 'question' | 'bundle'>): {
  findings: string[];
  facts: Fact[];
} {
  const board = emptyBoard(ANALYST_SEATS.map(({ id }) => id));
  const replies: SeatReply[] = [];
  for (const { id, method } of ANALYST_SEATS) {
    const facts = factsAfter(brief.bundle.facts, replies);
    replies.push(
      runAnalyst(method, { ...brief, seat: id, task: { type: 'initial' }, board, facts }),
    );
  }
  const lines = replies.map(({ actions }) =>
    actions.flatMap((action) =>
      action.type === 'propose' ? action.evidence.map(({ claim }) => claim) : [],
    ),
  );
  return {
    findings: [...new Set(interleaved(lines))],
    facts: replies.flatMap(({ facts }) => facts),
  };
}
