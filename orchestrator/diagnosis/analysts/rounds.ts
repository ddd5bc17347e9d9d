import { isOnRecord } from '../../../schema/domain/apply-action.ts';
import type {
  Board,
  BoardAction,
  Claim,
  Hypothesis,
  Stance,
} from '../../../schema/domain/board.ts';
import { openHypotheses } from '../../../schema/domain/board.ts';
import { type Finding, highest } from '../../evidence/compare/finding.ts';
import { type Lead, mainFindings } from '../../evidence/compare/ranking.ts';
import type { Analyst, Desk } from './analyst.ts';
import { type CaseFile, isCredible, isStriking, leadOf } from './case-file.ts';
import { figuresOf } from './figures.ts';
import { forerunnerOf, objectionTo, orderFigures, prefaced } from './objections.ts';
import { propose } from './proposal.ts';

/** How many causes an analyst opens with. */
const OPENING_PROPOSALS = 2;
/** The board should hold this many of the best leads by the end. */
const LEADS_OWED = 3;
/** A lead with less than this share of the weight of the best is outweighed by it. */
const CONTENDING = 0.75;
/** A second proposal needs this share of the weight of the first. */
const WORTH_PROPOSING = 0.5;

/** The blind first look: what is most striking in the analyst's own lane. */
export function openWith(analyst: Analyst, desk: Desk): BoardAction[] {
  const { file } = desk;
  const sightings = [...file.leads.values()]
    .filter(({ role }) => role !== 'target')
    .flatMap((lead) => {
      const seen = lead.findings.filter(
        (finding) => isStriking(file, finding) && analyst.sees(finding, file),
      );
      const finding = highest(seen, ({ firstLook }) => firstLook);
      return finding ? [{ lead, finding, weight: finding.firstLook }] : [];
    })
    .toSorted((a, b) => b.weight - a.weight);
  return sightings
    .slice(0, OPENING_PROPOSALS)
    .filter(({ weight }) => weight >= WORTH_PROPOSING * (sightings[0]?.weight ?? 0))
    .flatMap(({ lead, finding }) => propose(lead, evidenceFor(analyst, finding, desk), desk));
}

/** Proposes the best leads that its test sees and that no hypothesis has named. */
export function fillGaps(analyst: Analyst, board: Board, desk: Desk): BoardAction[] {
  const named = new Set(board.hypotheses.flatMap(({ signals }) => signals));
  return [...desk.file.leads.values()]
    .filter(({ role }) => role === 'candidate')
    .slice(0, LEADS_OWED)
    .filter(({ name }) => !named.has(name))
    .flatMap((lead) => {
      const finding = sighting(analyst, lead, desk.file);
      return finding ? propose(lead, evidenceFor(analyst, finding, desk), desk) : [];
    });
}

/** Applies the analyst's own test to a hypothesis, and puts what it finds on the board. */
export function examine(
  analyst: Analyst,
  hypothesis: Hypothesis,
  board: Board,
  desk: Desk,
): BoardAction[] {
  const { file } = desk;
  const lead = leadOf(file, hypothesis);
  const objection = lead && objectionTo(lead, file);
  const argued =
    objection && isOwn(analyst, objection.finding, file) ? objection.evidence(desk) : [];
  const fresh = argued.filter((claim) => !isOnRecord(claim, hypothesis.evidence));
  if (fresh.length > 0)
    return fresh.map((claim) => ({ type: 'argueRejection', hypothesis: hypothesis.id, ...claim }));

  const finding = lead && !objection ? sighting(analyst, lead, file) : undefined;
  const found = [
    ...(finding ? evidenceFor(analyst, finding, desk) : []),
    ...(lead && !objection ? (analyst.corroboration?.(lead, desk) ?? []) : []),
  ];
  const doubts = lead && !objection && isOwn(analyst, null, file) ? doubtsOfOrder(lead, desk) : [];
  const added = (bearing: 'for' | 'against', claims: Claim[]): BoardAction[] =>
    claims
      .filter((claim) => !isOnRecord(claim, hypothesis.evidence))
      .map((claim) => ({ type: 'addEvidence', hypothesis: hypothesis.id, bearing, ...claim }));
  return [
    ...added('for', found),
    ...added('against', doubts),
    stanceOn(analyst, hypothesis, board, file),
  ];
}

/** Whatever its lane, looks for the same pattern in a good run and for a signal that explains this one. */
export function challenge(
  analyst: Analyst,
  hypothesis: Hypothesis,
  board: Board,
  desk: Desk,
): BoardAction[] {
  const lead = leadOf(desk.file, hypothesis);
  const [claim] = (lead && objectionTo(lead, desk.file)?.evidence(desk)) ?? [];
  if (!claim || isOnRecord(claim, hypothesis.evidence))
    return examine(analyst, hypothesis, board, desk);
  return [{ type: 'argueRejection', hypothesis: hypothesis.id, ...claim }];
}

/** Proposes to fold each hypothesis into the best one that tells the same story. */
export function reconcile(analyst: Analyst, board: Board, desk: Desk): BoardAction[] {
  const standing = standingLeads(board, desk.file);
  return standing.flatMap(({ hypothesis, lead }, place) => {
    const merges = standing.slice(0, place).flatMap((better): BoardAction[] => {
      const ids = { hypothesis: hypothesis.id, into: better.hypothesis.id };
      const isProposed = board.proposedMerges.some(
        (one) => one.hypothesis === ids.hypothesis && one.into === ids.into,
      );
      const reason = analyst.joins?.(better.lead, lead, desk, isProposed);
      return reason ? [{ type: 'proposeMerge', ...ids, reason }] : [];
    });
    return merges.slice(0, 1);
  });
}

/** An analyst backs only what its own test sees, and heeds an objection once it is on the board. */
export function stanceOn(
  analyst: Analyst,
  hypothesis: Hypothesis,
  board: Board,
  file: CaseFile,
): BoardAction {
  const take = (stance: Stance, reason: string): BoardAction => ({
    type: 'updateStance',
    hypothesis: hypothesis.id,
    stance,
    reason,
  });
  const lead = leadOf(file, hypothesis);
  if (!lead || lead.findings.length === 0)
    return take('insufficient', 'It names no signal that can be tested.');

  const objection = objectionTo(lead, file);
  const isArgued = hypothesis.evidence.some(({ bearing }) => bearing === 'against');
  if (objection && (isArgued || isOwn(analyst, objection.finding, file)))
    return take('refute', objection.reason);
  if (!sighting(analyst, lead, file)) return take('insufficient', analyst.seesNothing(lead.name));

  const best = standingLeads(board, file)[0]?.lead ?? lead;
  // To back a lesser lead while blind to the best one would be a vote against the better evidence.
  const isContender = lead.score >= CONTENDING * best.score && sighting(analyst, best, file);
  return isContender
    ? take('support', `${lead.name} stands out in a test of ${analyst.looksAt}.`)
    : take(
        'insufficient',
        `${lead.name} is unusual, but the evidence for ${best.name} weighs more.`,
      );
}

/** The open hypotheses that nothing in the data refutes, with the best lead first. */
function standingLeads(board: Board, file: CaseFile): { hypothesis: Hypothesis; lead: Lead }[] {
  return openHypotheses(board)
    .flatMap((hypothesis) => {
      const lead = leadOf(file, hypothesis);
      return lead && lead.role !== 'target' && !objectionTo(lead, file)
        ? [{ hypothesis, lead }]
        : [];
    })
    .toSorted((a, b) => b.lead.score - a.lead.score);
}

function sighting(analyst: Analyst, lead: Lead, file: CaseFile): Finding | undefined {
  return mainFindings(lead.findings).find(
    (finding) => isCredible(file, finding) && analyst.sees(finding, file),
  );
}

function evidenceFor(analyst: Analyst, finding: Finding, desk: Desk): Claim[] {
  return analyst.evidence?.(finding, desk) ?? desk.scribe.claims(figuresOf(finding, desk));
}

/** Whether a finding, or with null the order of onsets, is in the analyst's lane. */
function isOwn(analyst: Analyst, finding: Finding | null, file: CaseFile): boolean {
  return analyst.judgesOrder ? finding === null : finding !== null && analyst.sees(finding, file);
}

function doubtsOfOrder(lead: Lead, desk: Desk): Claim[] {
  const forerunner = forerunnerOf(lead, desk.file);
  if (!forerunner) return [];
  return prefaced(`${forerunner.name} moved first.`, orderFigures(forerunner, lead, desk), desk);
}
