import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { commandSession } from '../orchestrator/runtime/command-session.ts';
import { sessionFolders } from '../orchestrator/runtime/folders.ts';
import { MOST_SETBACKS } from '../orchestrator/runtime/host/claim.ts';
import { followInspector } from '../orchestrator/runtime/inspector/follow-inspector.ts';
import { readStoredState } from '../orchestrator/runtime/inspector/stored-state.ts';
import { followLive } from '../orchestrator/runtime/live/follow-live.ts';
import { followLog } from '../orchestrator/runtime/log/follow-log.ts';
import { checkRecord } from '../orchestrator/runtime/log/log-chain.ts';
import { openRuntime, type Runtime } from '../orchestrator/runtime/runtime.ts';
import type { SessionKind, TurnContext } from '../orchestrator/runtime/session-kind.ts';
import { FencedError, writeSession } from '../orchestrator/runtime/write-session.ts';
import { startWorker, type WorkerOptions } from '../orchestrator/worker.ts';
import { Team } from '../schema/db/accounts.ts';
import { FolderInUseError } from '../schema/db/folder-lock.ts';
import { Command, Message, ModelCall, Session, Snapshot } from '../schema/db/sessions.ts';
import { InputError } from '../schema/domain/input-error.ts';
import { openTestRuntime } from './support/database.ts';
import { heldSeats, sayKey, startToySession, toyKind, type Speak } from './support/toy-session.ts';

let runtime: Runtime;
beforeAll(async () => {
  runtime = await openTestRuntime();
});
afterAll(() => runtime.close());

const em = () => runtime.orm.em.fork();
const ALL_TURNS = ['open-a', 'open-b', 'talk-1', 'talk-2', 'vote'];
const WHOLE_OUTCOME = { said: ALL_TURNS.map((key) => `said ${key}`) };

function serve(ids: string[], kind: SessionKind, options: Partial<WorkerOptions> = {}) {
  const serves = (id: string) => ids.includes(id);
  const worker = startWorker({ runtime, kinds: { diagnosis: kind }, serves, ...options });
  onTestFinished(async () => (await worker).stop());
  return worker;
}

/** A session and its worker, whose seats stay in the given turns until the test lets them finish. */
async function heldAt(keys: string[], options?: Parameters<typeof startToySession>[1]) {
  const seats = heldSeats(...keys);
  const session = await startToySession(runtime, options);
  const worker = await serve([session.id], toyKind(seats.speak));
  return { seats, session, worker };
}

async function runWith(speak: Speak, options?: Parameters<typeof startToySession>[1]) {
  const session = await startToySession(runtime, options);
  const worker = await serve([session.id], toyKind(speak));
  await session.rests();
  await worker.stop();
  return session;
}

describe('a session', () => {
  it('runs to its outcome, and logs each phase and turn in a chain that verifies', async () => {
    const record = await (await runWith(sayKey)).record();

    expect(record.outcome).toEqual(WHOLE_OUTCOME);
    expect(checkRecord(record)).toEqual([]);
    expect(record.log.map(({ event }) => event.type).join(' ')).toBe(
      'created command status phase sealed sealed turn turn phase turn turn phase turn outcome phase status',
    );
  });

  it('gives the machine a turn exactly as a later worker reads it back', async () => {
    const data = { z: 1, a: Number.NaN, 'k\0': "it's \\ ? $1 \0 \ud800", gone: undefined };
    const seen: string[] = [];
    const kind = toyKind(async () => ({ status: 'spoke', text: 'a\0b', data }));
    const session = await startToySession(runtime);
    await serve([session.id], {
      ...kind,
      create: (host) =>
        kind.create({
          ...host,
          async reveal(keys) {
            await host.reveal(keys);
            if (seen.push(JSON.stringify(await host.turns())) === 1) throw new Error('Once.');
          },
        }),
    });
    await session.rests();
    await session.command({ type: 'resume' });

    expect(await session.rests()).toBe('concluded');
    expect(seen[1]).toBe(seen[0]);
    expect(JSON.parse(seen[0]!)[0]).toMatchObject({ text: 'a\uFFFDb', data: { a: null } });
    expect(checkRecord(await session.record())).toEqual([]);
  });

  it('is left alone by a worker that does not serve it, until one does', async () => {
    const [other, own] = [await startToySession(runtime), await startToySession(runtime)];
    const served = [own.id];
    await serve(served, toyKind());
    await own.rests();
    expect(await other.row()).toMatchObject({ epoch: 0, phase: null });

    served.push(other.id);
    expect(await other.rests()).toBe('concluded');
  });

  it('waits for a free slot', async () => {
    const seats = heldSeats('talk-1');
    const [first, second] = [await startToySession(runtime), await startToySession(runtime)];
    await serve([first.id, second.id], toyKind(seats.speak), { concurrency: 1 });
    const call = await seats.call('talk-1');
    expect((await second.row()).epoch).toBe(0);

    call.finish();
    expect(await second.rests()).toBe('concluded');
  });
});

describe('commands', () => {
  it('refuses what the status or the panel does not allow, and stores nothing', async () => {
    const session = await startToySession(runtime);
    const { lastSeq } = await session.row();

    expect(await session.command({ type: 'start' })).toEqual({
      ok: false,
      reason: 'Cannot start: the session is running.',
    });
    expect(await session.command({ type: 'intervene', seat: 'c', text: 'Hello' })).toEqual({
      ok: false,
      reason: 'The panel has no seat "c". Its seats are a and b.',
    });
    expect((await session.row()).lastSeq).toBe(lastSeq);
  });

  it("joins the caller's transaction, and hints at nothing until that commits", async () => {
    const { id: sessionId, by, row } = await startToySession(runtime);
    const publish = vi.spyOn(runtime.bus, 'publish');
    onTestFinished(() => publish.mockRestore());
    const pauseThen = (finish: () => void) =>
      em().transactional(async (outer) => {
        await outer.transactional((em) =>
          commandSession(runtime, { sessionId, command: { type: 'pause' }, by, em }),
        );
        expect(publish).not.toHaveBeenCalled();
        finish();
      });

    await expect(
      pauseThen(() => {
        throw new Error('Roll back.');
      }),
    ).rejects.toThrow('Roll back.');
    expect((await row()).status).toBe('running');
    await pauseThen(() => {});
    expect((await row()).status).toBe('paused');
    expect(publish).toHaveBeenCalled();
  });

  it('pause aborts the turn and starts no call; resume repeats only that turn', async () => {
    const { seats, session } = await heldAt(['talk-2']);
    const { context } = await seats.call('talk-2');
    await session.command({ type: 'pause' });

    await expect(context.meter.reserve('m', { usd: 0, tokens: 1 })).rejects.toThrow(FencedError);
    expect(context.signal.aborted).toBe(true);
    expect(await session.row()).toMatchObject({ status: 'paused', worker: null });
    await session.command({ type: 'resume' });
    await session.rests();
    expect(seats.keys()).toEqual(['open-a', 'open-b', 'talk-1', 'talk-2', 'talk-2', 'vote']);
    expect((await session.record()).outcome).toEqual(WHOLE_OUTCOME);
  });

  it('reach the worker by polling when the bus loses them', async () => {
    const { seats, session } = await heldAt(['talk-1']);
    const { context } = await seats.call('talk-1');
    const publish = vi.spyOn(runtime.bus, 'publish').mockImplementation(() => {});
    onTestFinished(() => publish.mockRestore());

    await session.command({ type: 'pause' });
    await vi.waitUntil(() => context.signal.aborted, 30_000);
    await session.command({ type: 'resume' });
    expect(await session.rests()).toBe('concluded');
  });

  it("skip drops the turn under way, or one seat's among several, and no other", async () => {
    const { seats, session } = await heldAt(['open-a', 'open-b', 'talk-1']);
    const [a, b] = [await seats.call('open-a'), await seats.call('open-b')];
    await session.command({ type: 'skip', seat: 'b' });
    await vi.waitUntil(() => b.context.signal.aborted, 30_000);
    a.finish();
    await seats.call('talk-1');
    await session.command({ type: 'skip', seat: null });
    await session.rests();

    const { turns } = await session.record();
    expect(turns.map(({ status }) => status)).toEqual([
      'spoke',
      'skipped',
      'skipped',
      'spoke',
      'spoke',
    ]);
    expect(turns[1]?.text).toBe('Operator A skipped this turn.');
    expect(await em().count(Command, { sessionId: session.id, pending: true })).toBe(0);
  });

  it('end goes straight to the vote, from a pause too, and cannot cut the vote short', async () => {
    const { seats, session } = await heldAt(['talk-1', 'vote']);
    await seats.call('talk-1');
    await session.command({ type: 'pause' });
    await session.command({ type: 'end' });
    const vote = await seats.call('vote');
    await session.command({ type: 'end' });
    await session.command({ type: 'skip', seat: null });
    vote.finish();
    await session.rests();

    expect(seats.keys()).toEqual(['open-a', 'open-b', 'talk-1', 'vote']);
    const { turns } = await session.record();
    expect(turns.slice(2).map(({ text }) => text)).toEqual([
      'Operator A ended the discussion.',
      'said vote',
    ]);
  });

  it('an intervention is put before the seat that it addresses, once', async () => {
    const { seats, session } = await heldAt(['talk-1'], { rounds: 3 });
    const first = await seats.call('talk-1');
    await session.command({ type: 'intervene', seat: 'b', text: 'Look at the pump.' });
    first.finish();
    await session.rests();

    const [second, third] = [await seats.call('talk-2'), await seats.call('talk-3')];
    expect(second.slot.seat).toBe('b');
    expect(second.context.interventions).toMatchObject([
      { author: 'Operator A', text: 'Look at the pump.' },
    ]);
    expect(third.context.interventions).toEqual([]);
    const command = await em().findOneOrFail(Command, { sessionId: session.id, type: 'intervene' });
    expect(command.takenUpBy).toBe('talk-2');
    const turn = await em().findOneOrFail(Message, { sessionId: session.id, key: 'talk-2' });
    expect(turn.tookUp).toEqual([command.id]);
  });
});

describe('waiting', () => {
  it('holds no worker, outlasts an intervention, and is not ended by the resume of a pause', async () => {
    const { seats, session } = await heldAt(['talk-2'], { waitMs: 'untilResumed' });
    await seats.call('talk-2');
    await session.command({ type: 'pause' });
    await session.command({ type: 'resume' });
    expect(await session.rests()).toBe('waiting');
    await session.command({ type: 'intervene', seat: null, text: 'One more thing.' });
    await vi.waitUntil(
      async () => (await em().count(Command, { sessionId: session.id, pending: true })) === 0,
      30_000,
    );
    expect(await session.row()).toMatchObject({
      status: 'waiting',
      wait: { waitsFor: 'input', deadline: null },
      worker: null,
    });

    await session.command({ type: 'resume' });
    expect(await session.rests()).toBe('concluded');
    expect((await seats.call('vote')).context.interventions).toHaveLength(1);
  });

  it('ends at its deadline, on a worker that did not exist when it began', async () => {
    const session = await runWith(sayKey, { waitMs: 800 });
    await serve([session.id], toyKind());
    await session.logs((event) => event.type === 'outcome');

    const { log } = await session.record();
    const waited = log.find(({ event }) => event.type === 'status' && event.status === 'waiting')!;
    const voted = log.find(({ event }) => event.type === 'phase' && event.phase === 'voting')!;
    expect(Date.parse(voted.at)).toBeGreaterThanOrEqual(Date.parse(waited.event.wait.deadline));
  });
});

describe('failure', () => {
  it.each([
    [new InputError('No run is named 9.'), { fault: 'input', message: 'No run is named 9.' }],
    [
      new TypeError('x is not a function'),
      { fault: 'bug', message: 'TypeError: x is not a function' },
    ],
  ])('records %s, and can be resumed', async (error, failure) => {
    const session = await runWith((slot) =>
      slot.key === 'talk-2' ? Promise.reject(error) : sayKey(slot),
    );
    expect(await session.row()).toMatchObject({ status: 'failed', failure, worker: null });

    const seats = heldSeats();
    await serve([session.id], toyKind(seats.speak));
    await session.command({ type: 'resume' });
    expect(await session.rests()).toBe('concluded');
    expect(seats.keys()).toEqual(['talk-2', 'vote']);
  });

  it.each([
    ['another version', (snapshot) => (snapshot.machineVersion = 7), /saved by version 7/],
    ['a renamed state', ({ state }) => (state.value = 'chatting'), /chatting/],
    ['a renamed step', ({ state }) => (Object.values(state.children)[0].src = 'chat'), /stalled/],
  ])('is loud about a snapshot with %s', async (_name, spoil, message) => {
    const { seats, session } = await heldAt(['talk-1']);
    await seats.call('talk-1');
    await session.command({ type: 'pause' });
    await em().transactional(async (em) =>
      spoil(await em.findOneOrFail(Snapshot, { sessionId: session.id })),
    );
    await session.command({ type: 'resume' });

    expect(await session.rests()).toBe('failed');
    expect((await session.row()).failure?.message).toMatch(message);
  });

  it('comes when too many workers in a row have died with the session', async () => {
    const session = await startToySession(runtime);
    await em().nativeUpdate(Session, session.id, { worker: 'dead', setbacks: MOST_SETBACKS - 1 });
    await serve([session.id], toyKind());
    expect(await session.rests()).toBe('failed');

    await session.command({ type: 'resume' });
    expect(await session.rests()).toBe('concluded');
  });

  it('does not come from a lost connection', async () => {
    const errors = [Object.assign(new Error('terminating connection'), { code: '57P01' })];
    const session = await runWith((slot) =>
      errors.length > 0 ? Promise.reject(errors.pop()) : sayKey(slot),
    );
    expect(await session.row()).toMatchObject({ status: 'concluded', epoch: 2, setbacks: 0 });
  });
});

describe('workers', () => {
  it('hand a session over any number of times without using up its retries', async () => {
    const session = await startToySession(runtime);
    for (let handover = 0; handover <= MOST_SETBACKS; handover++) {
      const seats = heldSeats('talk-1');
      const worker = await serve([session.id], toyKind(seats.speak));
      await seats.call('talk-1');
      await worker.stop();
    }
    await serve([session.id], toyKind());
    expect(await session.rests()).toBe('concluded');
  });

  it('that were presumed dead cannot commit, but still settle their calls', async () => {
    const { seats, session } = await heldAt(['talk-1']);
    const stale = await seats.call('talk-1');
    const reservation = await stale.context.meter.reserve('m', { usd: 0.5, tokens: 100 });
    const { epoch } = await session.row();
    await serve([session.id], toyKind());
    await session.rests();
    stale.finish({ status: 'spoke', text: 'Too late.', data: null });
    await reservation?.settle(spent(0.1));

    await expect(writeSession(runtime, { sessionId: session.id, epoch }, () => {})).rejects.toThrow(
      FencedError,
    );
    expect((await session.record()).outcome).toEqual(WHOLE_OUTCOME);
    expect(await em().find(ModelCall, { sessionId: session.id })).toMatchObject([
      { usd: 0.1, seat: 'a' },
    ]);
  });
});

function spent(usd: number | null, tokens = 10) {
  const usage = {
    inputTokens: tokens,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    outputTokens: 0,
    reasoningTokens: 0,
    estimated: false,
  };
  return { cost: { usd, tokens }, usage, error: null };
}

/** Seats that make one call each, and are absent when it is refused. */
function calling(worstUsd: number | null, settleAt?: number): Speak {
  return async (slot, { meter }: TurnContext) => {
    const reservation = await meter.reserve('m', { usd: worstUsd, tokens: 400 });
    if (!reservation) return { status: 'absent', text: 'Over the cap.' };
    if (settleAt !== undefined) await reservation.settle(spent(settleAt));
    return sayKey(slot);
  };
}

describe('the ledger', () => {
  const whoSpoke = async (session) =>
    (await session.record()).turns.filter(({ status }) => status === 'spoke').map(({ key }) => key);

  it('counts a call that was never settled in full, even beside a parallel one', async () => {
    expect(await whoSpoke(await runWith(calling(0.6)))).toEqual(['open-a']);
  });

  it('waits for a parallel call to settle before it refuses one', async () => {
    expect(await whoSpoke(await runWith(calling(0.6, 0.15)))).toEqual([
      'open-a',
      'open-b',
      'talk-1',
    ]);
  });

  it('holds back what the vote needs', async () => {
    const session = await runWith(calling(0.25, 0.25), {
      holdBack: { usd: 0.5, unpricedTokens: 0 },
    });
    expect(await whoSpoke(session)).toEqual(['open-a', 'open-b', 'vote']);
  });

  it('caps a model with no price by tokens', async () => {
    expect(await whoSpoke(await runWith(calling(null)))).toEqual(['open-a', 'open-b']);
  });

  it("keeps a team's sessions within its budget for the month", async () => {
    const { teamId } = await (await runWith(calling(0.125, 0.125))).row();
    await em().nativeUpdate(Team, teamId, { monthlyBudgetUsd: 0.75 });
    expect(await whoSpoke(await runWith(calling(0.125, 0.125), { teamId }))).toEqual(['open-a']);

    await em().nativeUpdate(ModelCall, { teamId }, { createdAt: new Date('2020-01-01') });
    expect(await whoSpoke(await runWith(calling(0.125, 0.125), { teamId }))).toEqual(ALL_TURNS);
  });
});

describe('a sealed turn', () => {
  it('shows in no log, message, frame, trace, feed or stored state until its reveal', async () => {
    const seats = heldSeats('open-a', 'open-b');
    const session = await startToySession(runtime);
    const overheard: unknown[] = [];
    for (const stream of [followLive(runtime, session.id), followInspector(runtime, session.id)]) {
      void Array.fromAsync(stream, (item) => overheard.push(item));
      onTestFinished(async () => void (await stream.return()));
    }
    await serve([session.id], toyKind(seats.speak), { inspectable: true });
    const { context, finish } = await seats.call('open-b');
    context.live.text('zebra');
    context.live.activity('zebra');
    context.trace({ type: 'reply', text: 'zebra' });
    finish({ status: 'spoke', text: 'zebra', data: 'zebra' });
    await session.logs((event) => event.type === 'sealed');

    const { audit } = sessionFolders(runtime, session.id);
    const search = () =>
      em().execute(`select key from messages where search @@ to_tsquery('english', 'zebras')`);
    expect(JSON.stringify(await session.record())).not.toMatch(/zebra|salt/);
    expect(await search()).toEqual([]);
    expect(existsSync(audit)).toBe(false);

    (await seats.call('open-a')).finish();
    await session.rests();
    const record = await session.record();
    expect(record.turns.slice(0, 2).map(({ text }) => text)).toEqual(['said open-a', 'zebra']);
    expect(checkRecord(record)).toEqual([]);
    expect(await search()).toEqual([{ key: 'open-b' }]);
    expect(JSON.parse(readFileSync(join(audit, 'open-b.jsonl'), 'utf8'))).toMatchObject({
      seat: 'b',
      text: 'zebra',
    });
    const stored = await readStoredState(em(), session.id);
    expect(stored?.snapshot).toMatchObject({
      value: 'over',
      context: { round: 3, said: '[list of 4]' },
    });
    expect(JSON.stringify(overheard)).toMatch(/"sealed":true.*"value":"talking"/);
    expect(JSON.stringify([overheard, stored])).not.toContain('zebra');
  });
});

describe('followers', () => {
  it('get each entry once and in order, across pages and from any seq', async () => {
    const { id: sessionId, by } = await startToySession(runtime);
    const seqsAfter = async (after: number) => {
      const seqs: number[] = [];
      for await (const { seq } of followLog(runtime, sessionId, after))
        if (seqs.push(seq) && seq === 243) break;
      return seqs;
    };
    const followers = Promise.all([seqsAfter(0), seqsAfter(2)]);
    for (let write = 0; write < 2; write++) {
      await writeSession(runtime, { sessionId }, ({ append }) => {
        for (let entry = 0; entry < 120; entry++) append({ type: 'archived', by });
      });
    }
    const all = Array.from({ length: 243 }, (_, index) => index + 1);
    expect(await followers).toEqual([all, all.slice(2)]);
  });

  it('who join mid-turn get the text so far from the worker', async () => {
    const { seats, session } = await heldAt(['talk-1']);
    const { context } = await seats.call('talk-1');
    const early = followLive(runtime, session.id);
    context.live.text('So far');
    await early.next();

    const late = followLive(runtime, session.id);
    expect((await late.next()).value).toMatchObject({ key: 'talk-1', offset: 0, text: 'So far' });
    await Promise.all([early.return(), late.return()]);
  });
});

describe('the database', () => {
  it.each(['audit_events', 'messages', 'outcomes'])('refuses to change %s', async (table) => {
    for (const sql of [
      `update ${table} set session_id = session_id`,
      `delete from ${table}`,
      `truncate ${table}`,
    ]) {
      await expect(em().execute(sql)).rejects.toThrow(`${table} is append-only`);
    }
  });

  it('cannot be opened twice', async () => {
    await expect(openRuntime({ dataFolder: runtime.dataFolder })).rejects.toThrow(FolderInUseError);
  });
});
