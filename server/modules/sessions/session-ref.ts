import { Session } from '../../../schema/db/sessions.ts';
import { builder, readableByTeam } from '../../graphql/builder.ts';

/** Each module adds its own fields to this type. */
export const SessionRef = builder.loadableObject('Session', {
  description: 'One question put to one panel.',
  load: (ids: string[], { em }) => em.find(Session, ids),
  sort: (session: Session) => session.id,
  authScopes: (session: Session) => readableByTeam(session),
  fields: (t) => ({
    id: t.exposeID('id', { description: 'The same in the API, its routes and the command line.' }),
  }),
});
