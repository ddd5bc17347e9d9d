import type { ReactNode } from 'react';
import { Dialog } from './dialog.tsx';
import { TextArea } from './fields.tsx';

interface SecretProps {
  title: string;
  hint: string;
  secret: string;
  onClose: () => void;
}

/** A token or link that the server shows once. It is selected, ready to copy. */
export function SecretDialog({ title, hint, secret, onClose }: SecretProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <TextArea
        label="Copy it now: it is not shown again"
        hint={hint}
        readOnly
        value={secret}
        onChange={() => undefined}
        onFocus={({ target }) => target.select()}
      />
    </Dialog>
  );
}
