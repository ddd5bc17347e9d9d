import type { Role } from '../../graphql/generated/operations.ts';
import type { Option } from '../../ui/fields.tsx';

export const ROLE_NAMES: Record<Role, string> = {
  OWNER: 'Owner',
  ADMIN: 'Admin',
  MEMBER: 'Member',
  VIEWER: 'Viewer',
};

export const ROLES_EXPLAINED =
  'Viewers read. Members also run sessions and vote. Admins manage people. Owners set limits.';

/** Only an owner can make another. */
export function rolesToGive(viewerCan: { own: boolean }): Option<Role>[] {
  const roles: Role[] = viewerCan.own
    ? ['VIEWER', 'MEMBER', 'ADMIN', 'OWNER']
    : ['VIEWER', 'MEMBER', 'ADMIN'];
  return roles.map((value) => ({ value, label: ROLE_NAMES[value] }));
}
