// All that server/ may import from this layer. Nothing here loads a machine.

export type { Bus } from './runtime/live/bus.ts';
export { commandSession } from './runtime/command-session.ts';
export { createSession, type NewSession } from './runtime/create-session.ts';
export { sessionFolders } from './runtime/folders.ts';
export { followLive } from './runtime/live/follow-live.ts';
export { followLog } from './runtime/log/follow-log.ts';
export { followPresence } from './runtime/live/follow-presence.ts';
export { SlowReaderError } from './runtime/live/following.ts';
export { checkRecord, type SessionRecord } from './runtime/log/log-chain.ts';
export { readLog, readRecord } from './runtime/log/read-record.ts';
export type { Runtime } from './runtime/runtime.ts';
export { type SessionWriter, writeSession } from './runtime/write-session.ts';
