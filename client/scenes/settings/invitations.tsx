import { useState, type ReactNode } from 'react';
import { useQuery } from 'urql';
import { useTeam } from '../../features/viewer/viewer.ts';
import {
  CreateInvitationDocument,
  RevokeInvitationDocument,
  TeamInvitationsDocument,
  type Role,
} from '../../graphql/generated/operations.ts';
import { useAction } from '../../graphql/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmButton } from '../../ui/confirm.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { Section } from '../../ui/layout.tsx';
import { SecretDialog } from '../../ui/secret.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { Time } from '../../ui/time.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { ROLE_NAMES, rolesToGive } from './roles.ts';

export function Invitations(): ReactNode {
  const query = useQuery({ query: TeamInvitationsDocument, variables: { id: useTeam().id } });
  const [, refresh] = query;
  const [isInviting, setInviting] = useState(false);
  const revoke = useAction(RevokeInvitationDocument);

  function close(): void {
    setInviting(false);
    refresh();
  }

  return (
    <Section
      title="Invitations"
      description="Each link lets one person in. You pass it on yourself."
      actions={
        <Button look="primary" onClick={() => setInviting(true)}>
          Invite someone
        </Button>
      }
    >
      <Loaded query={query}>
        {({ team }) =>
          team?.invitations.length ? (
            <Table label="Invitations">
              <thead>
                <tr>
                  <th>For</th>
                  <th>Role</th>
                  <th>Expires</th>
                  <th>
                    <span className="visually-hidden">Actions</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {team.invitations.map(({ id, note, role, expiresAt }) => (
                  <tr key={id}>
                    <th scope="row">{note || 'Anyone with the link'}</th>
                    <td>{ROLE_NAMES[role]}</td>
                    <td>
                      <Time at={expiresAt} />
                    </td>
                    <td data-number>
                      <ConfirmButton
                        verb="Revoke"
                        object="this invitation"
                        action={revoke}
                        variables={{ id }}
                        onDone={() => refresh()}
                      >
                        Its link stops working.
                      </ConfirmButton>
                    </td>
                  </tr>
                ))}
              </tbody>
            </Table>
          ) : (
            <p className="quiet">No invitation is open.</p>
          )
        }
      </Loaded>
      {isInviting && <InviteDialog onClose={close} />}
    </Section>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const team = useTeam();
  const [invitation, field] = useFields<{ note: string; role: Role }>({ note: '', role: 'MEMBER' });
  const [link, setLink] = useState<string>();
  const invite = useAction(CreateInvitationDocument);

  async function submit(): Promise<null> {
    setLink((await invite.run({ teamId: team.id, ...invitation }))?.link);
    return null;
  }

  if (link)
    return (
      <SecretDialog title="Invitation link" hint="It works once." secret={link} onClose={onClose} />
    );
  return (
    <FormDialog
      title={`Invite someone to ${team.name}`}
      submit="Make the link"
      action={invite}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Who it is for"
        hint="A note for you and the other admins."
        {...field('note')}
      />
      <Select label="Role" options={rolesToGive(team.viewerCan)} {...field('role')} />
    </FormDialog>
  );
}
