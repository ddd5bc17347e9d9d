/** What the runtime says on the bus. */
export const TOPICS = {
  /** A session id: it has a new command or job. */
  work: 'moothall:work',
  /** The log has grown. */
  log: (sessionId: string) => `moothall:log:${sessionId}`,
  live: (sessionId: string) => `moothall:live:${sessionId}`,
  /** A session id: a follower lacks the text so far. */
  catchUp: 'moothall:catch-up',
  /** Someone came or left. */
  presence: (sessionId: string) => `moothall:presence:${sessionId}`,
  inspector: 'moothall:inspector',
  /** An operator has begun to follow the inspector feed, and lacks the actors that are live. */
  inspectorJoined: 'moothall:inspector-joined',
};
