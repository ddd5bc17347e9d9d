import { sign } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { SessionRecord } from '../runtime/log/log-chain.ts';
import type { SigningKey } from './signing-key.ts';

export const EXPORT_KIND = 'moothall-export';
export const EXPORT_FORMAT = 1;

/** A session's outcome, messages and log as one JSON file, signed as a whole. */
export function signExport(
  { sessionId, outcome, turns, log }: SessionRecord,
  key: SigningKey,
): string {
  const content = {
    formatVersion: EXPORT_FORMAT,
    kind: EXPORT_KIND,
    session: sessionId,
    outcome,
    messages: turns,
    log,
  };
  const value = sign(null, signedBytes(content), key.privateKey).toString('base64');
  const signature = { algorithm: 'Ed25519', publicKey: key.publicKey, value };
  return `${JSON.stringify({ ...content, signature }, null, 2)}\n`;
}

/** Canonical JSON (RFC 8785), so a file that a tool has merely reformatted still verifies. */
export function signedBytes(content: object): Buffer {
  return Buffer.from(canonicalize(content) ?? '');
}
