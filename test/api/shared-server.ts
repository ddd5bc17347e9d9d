import { openTestApi } from '../support/api.ts';

export const api = await openTestApi();
