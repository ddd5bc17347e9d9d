import { expect, it } from 'vitest';
import { smallCampaign } from './support/data/small-campaign.ts';
import { scriptedModels, type Step } from './support/models/scripted-models.ts';
import { idIn, modelPanel, playing, proposal, type View } from './support/models/scripted-panel.ts';
import { prepareDebate } from './support/sessions/debate-in-memory.ts';

const bundle = await smallCampaign();
type Ballot = (view: View) => Step;

/** Takes this stance on the first open hypothesis, and none on the others. */
const onFirst =
  (stance: string): Ballot =>
  ({ open, answer }) =>
    answer({
      stances: open.map(({ id }, index) => ({
        hypothesis: id,
        stance: index === 0 ? stance : 'insufficient',
        reason: 'So it seems.',
      })),
    });
const onlyOn =
  (index: number, stance: string): Ballot =>
  ({ open, answer }) =>
    answer({ stances: [{ hypothesis: open.at(index)!.id, stance, reason: 'So it seems.' }] });
const garbled: Ballot = () => 'Hmm';
const empty: Ballot = ({ answer }) => answer({ stances: [] });

function diagnosisWith(
  ballots: Record<string, Ballot>,
  initial?: (view: View) => Step | undefined,
) {
  return prepareDebate(bundle, {
    panel: modelPanel(3),
    models: scriptedModels(playing({ initial, vote: (view) => ballots[view.seat!]!(view) })),
    turn: {
      waitToAskAgain({ message }) {
        throw new Error(message);
      },
    },
  });
}

it.each([
  ['unreadable', garbled],
  ['empty', empty],
])('a diagnosis waits for an %s ballot that could change its leading cause', async (_how, bad) => {
  const ballots = { 'Seat A': onFirst('support'), 'Seat B': onFirst('refute'), 'Seat C': bad };
  const diagnosis = diagnosisWith(ballots);
  await expect(diagnosis.run()).rejects.toThrow(/Seat C .*could change the result/);

  ballots['Seat C'] = onFirst('refute');
  expect((await diagnosis.run()).report).toMatchObject({ leading: null, notices: [] });
});

it('names a seat whose ballot could not', async () => {
  const ballots = { 'Seat A': onFirst('support'), 'Seat B': onFirst('support'), 'Seat C': empty };
  const { report } = await diagnosisWith(ballots).run();
  expect(report.leading).not.toBeNull();
  expect(report.notices).toEqual([
    'Seat C cast no final vote, which could not have changed the leading cause. Stances taken during the debate count instead. Its ballot took no stance.',
  ]);
});

function twoCauses({ hasLooked, results, answer }: View): Step | undefined {
  if (!hasLooked) return undefined;
  const cited = [idIn(results, 'Temperature (°C) in B06')];
  const other = { title: 'The antifoam was bad', chain: [{ signal: 'Purity', direction: 'low' }] };
  return answer({ proposals: [proposal(cited), proposal(cited, other)], summary: 'Either.' });
}

it('waits for the rest of a ballot, if that could change the leading cause', async () => {
  const only = onlyOn(1, 'insufficient');
  const ballots = { 'Seat A': onFirst('support'), 'Seat B': onFirst('refute'), 'Seat C': only };
  const diagnosis = diagnosisWith(ballots, twoCauses);
  await expect(diagnosis.run()).rejects.toThrow(/Seat C .*could change the result.* on H1\./);

  ballots['Seat C'] = onFirst('refute');
  expect((await diagnosis.run()).report).toMatchObject({ leading: null, notices: [] });
});

it('counts the stances of an incomplete ballot, and names those that it left out', async () => {
  const only = onlyOn(0, 'support');
  const ballots = { 'Seat A': onFirst('support'), 'Seat B': onFirst('support'), 'Seat C': only };
  const { report } = await diagnosisWith(ballots, twoCauses).run();
  expect(report.hypotheses[0]!.votes.support).toBe(3);
  expect(report.notices).toEqual([
    expect.stringMatching(/^Seat C cast no final vote on H2.*, which could not have changed/),
  ]);
});
