export { ensureLocalAccount, issueOwnerLink } from './modules/auth/local-account.ts';
export { newToken } from './secrets.ts';
export { startServer, type RunningServer, type ServerOptions } from './start-server.ts';
