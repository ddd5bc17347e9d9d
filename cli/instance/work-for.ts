import { diagnosisKind } from '../../orchestrator/diagnosis/kind.ts';
import type { Models } from '../../orchestrator/llm/models.ts';
import { startWorker, type Worker, type WorkerOptions } from '../../orchestrator/worker.ts';
import { Team } from '../../schema/db/accounts.ts';
import type { Instance } from './open-instance.ts';

export function sessionKinds({ runtime, models }: Instance): WorkerOptions['kinds'] {
  async function modelsFor(teamId: string): Promise<Models> {
    const team = await runtime.orm.em.fork().findOneOrFail(Team, teamId);
    return team.localModelsOnly ? models.localOnly() : models;
  }
  return { diagnosis: diagnosisKind({ modelsFor }) };
}

export function workFor(instance: Instance, options: Partial<WorkerOptions> = {}): Promise<Worker> {
  const { concurrency, inspectable } = instance.settings;
  return startWorker({
    runtime: instance.runtime,
    concurrency,
    inspectable,
    kinds: sessionKinds(instance),
    ...options,
  });
}
