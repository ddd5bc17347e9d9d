import { diagnosisKind } from '../../orchestrator/diagnosis/kind.ts';
import type { Bundle } from '../../orchestrator/evidence/bundle/bundle.ts';
import { ANALYST_SEATS } from '../../orchestrator/panels/fill-panel.ts';
import type { HostedSession, TurnContext } from '../../orchestrator/runtime/session-kind.ts';
import type { DiagnosisOutcome } from '../../schema/domain/diagnosis-report.ts';
import { memoryHost, runInMemory } from './memory-host.ts';

export interface DebateOptions extends Partial<HostedSession> {
  turn?: Partial<TurnContext>;
}

/** Debates an opened bundle on the real machine and steps, with the built-in analysts by default. */
export async function debateInMemory(
  bundle: Bundle,
  options: DebateOptions = {},
): Promise<DiagnosisOutcome> {
  const { turn, ...overrides } = options;
  const session: HostedSession = {
    id: 'in-memory',
    teamId: 'in-memory',
    question: 'What went wrong?',
    panel: { name: 'Built-in analysts', moderator: null, seats: [...ANALYST_SEATS] },
    setup: {},
    cap: { usd: Infinity, unpricedTokens: Infinity },
    folders: { uploads: '', bundles: '' },
    ...overrides,
  };
  const bundles = { nameFor: () => 'given', build: async () => bundle, open: async () => bundle };
  const kind = diagnosisKind({ bundlesIn: () => bundles });
  return (await runInMemory(kind, memoryHost(session, turn))) as DiagnosisOutcome;
}
