import { emptyBoard } from '../../../schema/domain/board.ts';
import { factsAfter } from '../../../schema/domain/diagnosis-turns.ts';
import { quantitiesIn } from '../../../schema/domain/fact-check/scan.ts';
import { factsFromPerson } from '../../../schema/domain/fact-check/testimony.ts';
import type { Fact } from '../../../schema/domain/fact.ts';
import { createLedger } from '../../../schema/domain/recipes/ledger.ts';
import { ANALYST_SEATS } from '../../panels/analyst-seats.ts';
import { runAnalyst } from '../analysts/run-analyst.ts';
import type { SeatBrief, SeatReply } from '../seat.ts';
import { interleaved } from './sections.ts';

const ASKER = 'the person who asked';

/** What the model seats start from: the analysts' findings, and the question's numbers as facts. */
export function openingFindings(brief: Pick<SeatBrief, 'turn' | 'question' | 'bundle'>): {
  findings: string[];
  facts: Fact[];
} {
  const { dataset } = brief.bundle;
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
  const made = replies.flatMap(({ facts }) => facts);
  const ledger = createLedger({
    dataset,
    facts: factsAfter(brief.bundle.facts, replies),
    turn: brief.turn,
  });
  if (quantitiesIn(brief.question, dataset).length > 0) {
    for (const draft of factsFromPerson(ASKER, brief.question, dataset)) ledger.add(draft);
  }
  return {
    findings: [...new Set(interleaved(lines))],
    facts: [...made, ...ledger.made],
  };
}
