import { isOutage } from '../../../schema/db/outage.ts';
import { Session } from '../../../schema/db/sessions.ts';
import type { Subscription } from '../live/bus.ts';
import { TOPICS } from '../live/topics.ts';
import { pendingCommands } from './inbox.ts';
import { JobRun, type WorkerParts } from './job-run.ts';
import { repeat, type Repeating } from './repeat.ts';
import type { SessionRun } from './session-run.ts';

/** How late a job or a command can be when its hint on the bus was lost. */
const POLL_MS = 500;
const HEARTBEAT_MS = 2000;

export interface Intake {
  concurrency: number;
  serves(sessionId: string): boolean;
}

/** Fetches a worker's jobs, keeps them alive, and tells its sessions of commands and takeovers. */
export class Dispatcher {
  readonly #worker: WorkerParts;
  readonly #intake: Intake;
  readonly #runs = new Set<JobRun>();
  /** Sessions whose jobs were fetched and given back, since this worker does not serve them. */
  readonly #passedOver = new Set<string>();
  readonly #fetching: Repeating;
  readonly #watching: Repeating;
  readonly #beating: Repeating;
  readonly #subscriptions: Subscription[];

  constructor(worker: WorkerParts, intake: Intake) {
    this.#worker = worker;
    this.#intake = intake;
    const { bus, logger } = worker.runtime;
    const quietly = (error: unknown): void =>
      logger[isOutage(error) ? 'debug' : 'error']({ err: error }, 'Could not look for work');
    const loudly = (error: unknown): void =>
      logger.warn({ err: error }, 'Could not send a heartbeat');

    this.#fetching = repeat(POLL_MS, () => this.#fetch(), quietly);
    this.#watching = repeat(POLL_MS, () => this.#watch(), quietly);
    this.#beating = repeat(HEARTBEAT_MS, () => this.#beat(), loudly);
    this.#subscriptions = [
      bus.subscribe(TOPICS.work, (sessionId: string) => {
        if (this.#sessions().some(({ lease }) => lease.sessionId === sessionId))
          this.#watching.hurry();
        else this.#fetching.hurry();
      }),
      bus.subscribe(TOPICS.catchUp, (sessionId: string) => {
        for (const { lease, turns } of this.#sessions()) {
          if (lease.sessionId === sessionId) turns.catchUp();
        }
      }),
    ];
  }

  async stop(): Promise<void> {
    for (const subscription of this.#subscriptions) subscription.close();
    await this.#fetching.stop();
    for (const run of this.#runs) run.handOver();
    await Promise.all([...this.#runs].map(({ ended }) => ended));
    await Promise.all([this.#watching.stop(), this.#beating.stop()]);
  }

  #sessions(): SessionRun[] {
    return [...this.#runs].flatMap(({ session }) => session ?? []);
  }

  async #fetch(): Promise<void> {
    const { jobs } = this.#worker.runtime;
    const freeSlots = this.#intake.concurrency - this.#runs.size;
    if (freeSlots <= 0) return;

    const notServed = [...this.#passedOver].filter((id) => !this.#intake.serves(id));
    const fetched = await jobs.fetch(freeSlots, notServed);
    for (const job of fetched) {
      if (this.#intake.serves(job.data.sessionId)) {
        this.#track(new JobRun(this.#worker, job));
      } else {
        this.#passedOver.add(job.data.sessionId);
        await jobs.giveBack(job);
      }
    }
    // A batch has one job of each session, so a short one does not show that the queue is empty.
    if (fetched.length > 0) this.#fetching.hurry();
  }

  #track(run: JobRun): void {
    this.#runs.add(run);
    void run.ended.then(() => {
      this.#runs.delete(run);
      this.#fetching.hurry();
    });
  }

  async #watch(): Promise<void> {
    const ids = this.#sessions().map(({ lease }) => lease.sessionId);
    if (ids.length === 0) return;
    const em = this.#worker.runtime.orm.em.fork();
    const rows = await em.find(Session, ids, { fields: ['epoch'] });
    const epochs = new Map(rows.map(({ id, epoch }) => [id, epoch]));
    const commands = Map.groupBy(await pendingCommands(em, ids), ({ sessionId }) => sessionId);

    for (const run of this.#runs) {
      if (!run.session) continue;
      const { lease, inbox } = run.session;
      // What was read before this run's claim has an earlier epoch, and is out of date.
      const epoch = epochs.get(lease.sessionId) ?? 0;
      if (epoch > lease.epoch) run.fence();
      if (epoch === lease.epoch) inbox.receive(commands.get(lease.sessionId) ?? []);
    }
  }

  async #beat(): Promise<void> {
    const jobs = [...this.#runs].map(({ job }) => job);
    if (jobs.length > 0) await this.#worker.runtime.jobs.touch(jobs);
  }
}
