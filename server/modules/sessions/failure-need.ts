import { namesASetting } from '../../../schema/domain/data/setting-names.ts';
import type { Failure } from '../../../schema/domain/session/session.ts';

export type FailureNeed = 'stretch' | 'total' | 'setting';

/** A session stores only the words of its failure, so they are read here, and no client need know them. */
export function needOf({ fault, message }: Failure): FailureNeed | null {
  if (fault !== 'input') return null;
  if (/^There is only one run, /m.test(message)) return 'stretch';
  if (/^A segment study needs --target/m.test(message)) return 'total';
  return namesASetting(message) ? 'setting' : null;
}
