import type { ReactNode } from 'react';
import type { AnyVariables } from 'urql';
import type { Action } from '../graphql/use-action.ts';
import { DialogButton } from './dialog-button.tsx';
import { FormDialog } from './dialog.tsx';

interface ConfirmProps<Variables> {
  /** Such as "Revoke". */
  verb: string;
  /** What it is done to. */
  object: string;
  action: Action<Variables, object>;
  variables: Variables;
  onDone?: () => void;
  /** What will follow. */
  children: ReactNode;
}

/** A button for something that cannot be undone, which asks first. */
export function ConfirmButton<Variables extends AnyVariables>({
  verb,
  object,
  action,
  variables,
  onDone,
  children,
}: ConfirmProps<Variables>): ReactNode {
  async function confirm(): Promise<object | null> {
    const result = await action.run(variables);
    if (result) onDone?.();
    return result;
  }

  return (
    <DialogButton
      look="quiet"
      aria-label={`${verb} ${object}`}
      dialog={(close) => (
        <FormDialog
          title={`${verb} ${object}?`}
          submit={verb}
          danger
          action={action}
          onSubmit={confirm}
          onClose={close}
        >
          <p>{children}</p>
        </FormDialog>
      )}
    >
      {verb}
    </DialogButton>
  );
}
