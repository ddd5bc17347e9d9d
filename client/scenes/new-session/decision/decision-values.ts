import type {
  DecisionDraftFragment,
  DecisionInput,
  DecisionRulesInput,
  Goal,
  SpeakingOrder,
} from '../../../graphql/generated/operations.ts';
import {
  capInput,
  commonValuesOf,
  numberOf,
  participationInput,
  textOf,
  type CommonValues,
} from '../shared/common-values.ts';

const AMOUNTS = [
  'explorationTurns',
  'debateTurns',
  'convergenceTurns',
  'openingWords',
  'rebuttalWords',
  'timeLimitMinutes',
] as const;
type Amount = (typeof AMOUNTS)[number];

const USUAL_SWITCHES = {
  hiddenCommitments: true,
  anonymousSeats: false,
  citationsRequired: false,
  interventionsAllowed: true,
  devilsAdvocate: true,
  webSearch: true,
};
type Switches = typeof USUAL_SWITCHES;

export type RuleValues = Switches & Record<Amount, string> & { speakingOrder: SpeakingOrder };

export interface DecisionValues extends CommonValues {
  goal: Goal;
  background: string;
  /** One on each line. */
  successCriteria: string;
  options: string;
  rules: RuleValues;
}

function eachOf<Name extends string, Value>(
  names: readonly Name[],
  valueOf: (name: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, valueOf(name)])) as Record<Name, Value>;
}

export function decisionValuesOf(draft: DecisionDraftFragment | undefined): DecisionValues {
  const setup = draft?.decisionSetup;
  const switches = Object.keys(USUAL_SWITCHES) as (keyof Switches)[];
  return {
    ...commonValuesOf(draft, setup),
    goal: setup?.goal ?? 'RECOMMENDATION',
    background: setup?.background ?? '',
    successCriteria: setup?.successCriteria.join('\n') ?? '',
    options: setup?.options.join('\n') ?? '',
    rules: {
      speakingOrder: setup?.rules.speakingOrder ?? 'MODERATOR',
      ...eachOf(switches, (name) => (setup?.rules ?? USUAL_SWITCHES)[name]),
      ...eachOf(AMOUNTS, (name) => textOf(setup?.rules[name])),
    },
  };
}

/** A list as people type or paste it: with empty lines, bullets or numbers. */
export function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim().replace(/^([-*•]|\d+[.)])\s+/, ''))
    .filter((line) => line !== '');
}

export function rulesInput(rules: RuleValues): DecisionRulesInput {
  return { ...rules, ...eachOf(AMOUNTS, (name) => numberOf(rules[name])) };
}

export function decisionInput(values: DecisionValues): DecisionInput {
  const { question, goal, background, panel, models } = values;
  return {
    question,
    goal,
    background,
    successCriteria: linesOf(values.successCriteria),
    options: linesOf(values.options),
    panel: { name: panel || null, models },
    ...capInput(values.cap),
    rules: rulesInput(values.rules),
    participation: participationInput(values.participation),
  };
}
