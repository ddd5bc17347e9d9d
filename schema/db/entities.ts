import { ACCOUNT_ENTITIES } from './accounts.ts';
import { SERVER_ENTITIES } from './server-records.ts';
import { SESSION_ENTITIES } from './sessions.ts';

export const ENTITIES = [...ACCOUNT_ENTITIES, ...SESSION_ENTITIES, ...SERVER_ENTITIES];
