import { describe, expect, it } from 'vitest';
import { checkRecord, digestOf, entryHash, NO_HASH, turnDigest } from './log-chain.ts';

const ballot = { key: 'vote-a', seat: 'a', status: 'spoke', text: 'Yes.', data: { b: 1, a: 2 } };
const outcome = { verdict: 'abnormal' };

function recordOf({ sealedAs = ballot } = {}) {
  const turn = { key: ballot.key, seat: ballot.seat };
  const events = [
    { type: 'sealed', ...turn, digest: turnDigest(sealedAs, 'salt') },
    {
      type: 'turn',
      ...turn,
      status: 'spoke',
      digest: turnDigest(ballot, 'salt'),
      salt: 'salt',
      tookUp: [],
    },
    { type: 'outcome', digest: digestOf(outcome) },
  ];
  const log = [];
  for (const event of events) {
    const entry = {
      seq: log.length + 1,
      at: '2026-01-01T00:00:00.000Z',
      event,
      previousHash: log.at(-1)?.hash ?? NO_HASH,
    };
    log.push({ ...entry, hash: entryHash('session', entry) });
  }
  return structuredClone({ sessionId: 'session', log, turns: [ballot], outcome });
}

describe('checkRecord', () => {
  it('passes a record whose keys were reordered on the way', () => {
    const record = recordOf();
    record.turns[0].data = { a: 2, b: 1 };
    expect(checkRecord(record)).toEqual([]);
  });

  it.each([
    ['Log entry 2 was changed.', ({ log }) => (log[1].at = '2027-01-01T00:00:00.000Z')],
    ['The log lacks entry 1.', ({ log }) => log.shift()],
    ['Turn vote-a was changed.', ({ turns }) => (turns[0].text = 'No.')],
    ['Turn vote-a was changed.', ({ turns }) => (turns[0].data.a = 3)],
    ['Turn vote-a is in the log but not in the transcript.', ({ turns }) => turns.pop()],
    ['Turn vote-a is in the transcript twice.', ({ turns }) => turns.push(ballot)],
    ['Turn extra is not in the log.', ({ turns }) => turns.push({ ...ballot, key: 'extra' })],
    ['The outcome was changed.', (record) => (record.outcome.verdict = 'inconclusive')],
    ['The outcome is not in the log.', ({ log }) => log.pop()],
  ])('says: %s', (problem, tamper) => {
    const record = recordOf();
    tamper(record);
    expect(checkRecord(record)).toEqual([problem]);
  });

  it('finds an entry that was changed and hashed again', () => {
    const record = recordOf();
    record.log[0].at = '2027-01-01T00:00:00.000Z';
    record.log[0].hash = entryHash('session', record.log[0]);
    expect(checkRecord(record)).toEqual(['Log entry 2 does not follow from the one before it.']);
  });

  it('finds a ballot that changed between its seal and its reveal', () => {
    const record = recordOf({ sealedAs: { ...ballot, text: 'No.' } });
    expect(checkRecord(record)).toEqual(['Turn vote-a is not the one that was sealed.']);
  });

  it("refuses another session's log", () => {
    expect(checkRecord({ ...recordOf(), sessionId: 'another' })).toContain(
      'Log entry 1 was changed.',
    );
  });
});
