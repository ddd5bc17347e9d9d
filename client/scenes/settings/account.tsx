import { useState, type ReactNode } from 'react';
import { listed } from '../../../schema/domain/wording.ts';
import { useViewer } from '../../features/viewer/viewer.ts';
import {
  ChangeNameDocument,
  ChangePasswordDocument,
  CreateTeamDocument,
} from '../../graphql/generated/operations.ts';
import { useAction } from '../../graphql/use-action.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Section } from '../../ui/layout.tsx';
import { useFields } from '../../ui/use-fields.ts';
import { NameDialog } from './name-dialog.tsx';

export function Account(): ReactNode {
  const { user, teams, chooseTeam, refresh } = useViewer();
  const [open, setOpen] = useState<'name' | 'password' | 'team'>();
  const changeName = useAction(ChangeNameDocument);
  const createTeam = useAction(CreateTeamDocument);
  const close = (): void => setOpen(undefined);

  async function makeTeam(name: string): Promise<object | null> {
    const team = await createTeam.run({ name });
    if (team) {
      chooseTeam(team.id);
      refresh();
    }
    return team;
  }

  return (
    <>
      <Section
        title={user.name}
        description={user.email}
        actions={<Button onClick={() => setOpen('name')}>Change your name</Button>}
      />
      <Section
        title="Password"
        description="Changing it signs you out everywhere else."
        actions={<Button onClick={() => setOpen('password')}>Change your password</Button>}
      />
      <Section
        title="Your teams"
        description={listed(teams.map(({ name }) => name))}
        actions={user.ownsInstance && <Button onClick={() => setOpen('team')}>New team</Button>}
      />
      {open === 'name' && (
        <NameDialog
          title="Your name"
          initial={user.name}
          action={changeName}
          onSubmit={(name) => changeName.run({ name })}
          onClose={close}
        />
      )}
      {open === 'team' && (
        <NameDialog title="New team" action={createTeam} onSubmit={makeTeam} onClose={close} />
      )}
      {open === 'password' && <PasswordDialog onClose={close} />}
    </>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [passwords, field] = useFields({ currentPassword: '', newPassword: '' });
  const change = useAction(ChangePasswordDocument);
  return (
    <FormDialog
      title="Change your password"
      submit="Save"
      action={change}
      onSubmit={() => change.run(passwords)}
      onClose={onClose}
    >
      <TextField
        label="Current password"
        type="password"
        autoComplete="current-password"
        required
        {...field('currentPassword')}
      />
      <TextField
        label="New password"
        type="password"
        autoComplete="new-password"
        required
        {...field('newPassword')}
      />
    </FormDialog>
  );
}
