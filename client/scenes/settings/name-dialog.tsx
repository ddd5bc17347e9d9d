import { useState, type ReactNode } from 'react';
import { FormDialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';

interface NameDialogProps {
  title: string;
  initial?: string;
  action: { pending: boolean; error: string | null };
  onSubmit: (name: string) => Promise<object | null>;
  onClose: () => void;
}

export function NameDialog({ initial = '', onSubmit, ...dialog }: NameDialogProps): ReactNode {
  const [name, setName] = useState(initial);
  return (
    <FormDialog submit="Save" onSubmit={() => onSubmit(name)} {...dialog}>
      <TextField label="Name" required value={name} onChange={setName} />
    </FormDialog>
  );
}
