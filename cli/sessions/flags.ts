import type { Command } from 'commander';
import { positiveNumber, repeatable } from '../flags.ts';

export interface ServerFlags {
  server?: string;
}

export interface ResultFlags extends ServerFlags {
  out?: string;
  json?: boolean;
}

export interface PanelFlags {
  panel?: string;
  model?: string[];
  maxCost?: number;
  maxTokens?: number;
}

export interface DebateFlags extends PanelFlags, ResultFlags {
  ask: string;
  maxRounds?: number;
}

export function addServerFlag(command: Command): Command {
  return command.option('--server <url>', 'use this server, with the API token in MOOTHALL_TOKEN');
}

export function addResultFlags(
  command: Command,
  defaultFolder = 'moothall-out/<session>',
): Command {
  return addServerFlag(
    command
      .option('--out <dir>', `where the report goes (default: ${defaultFolder})`)
      .option('--json', 'print the result as JSON'),
  );
}

export function addPanelFlags(command: Command): Command {
  return command
    .option('--panel <name>', 'a curated panel, or a YAML or JSON file of your own')
    .option('--model <id>', 'a model for the seats; several are spread over them', repeatable)
    .option('--max-cost <usd>', 'the most that the session may spend on models', positiveNumber)
    .option(
      '--max-tokens <count>',
      'the same, in tokens, for models with no known price',
      positiveNumber,
    );
}

export function addDebateFlags(command: Command): Command {
  command
    .requiredOption('--ask <question>', 'what you want to know, in your own words')
    .option('--max-rounds <count>', 'rounds of cross-examination (default: 6)', positiveNumber);
  return addResultFlags(addPanelFlags(command));
}
