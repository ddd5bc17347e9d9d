import { expect, test } from 'vitest';
import { debateInMemory } from '../../../test/support/debate-in-memory.ts';
import { scriptedModels } from '../../../test/support/scripted-models.ts';
import { modelPanel, playing } from '../../../test/support/scripted-panel.ts';
import { smallCampaign } from '../../../test/support/small-campaign.ts';
import { checkAgainstBundle } from './check-facts.ts';
import { checkQuantities } from './check-quantities.ts';
import { checkVotes } from './check-votes.ts';
import { combined } from './findings.ts';

const bundle = await smallCampaign();

test.each([
  ['that all speak', playing(), false],
  ['that all fail, so that the analysts take over', () => '', true],
])('the outcome of model seats %s verifies', async (_name, script, hasAnalysts) => {
  const outcome = await debateInMemory(bundle, {
    panel: modelPanel(3),
    models: scriptedModels(script),
  });
  const findings = [
    checkVotes(outcome),
    checkQuantities(outcome.report),
    await checkAgainstBundle(outcome, bundle),
  ];

  expect(outcome.report.leading).not.toBeNull();
  expect(outcome.report.seats.some(({ model }) => model === null)).toBe(hasAnalysts);
  expect(combined(findings).problems).toEqual([]);
});
