import { Check, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { TextArea } from './fields.tsx';
import { Row } from './layout.tsx';

interface SecretProps {
  title: string;
  hint: string;
  secret: string;
  onClose: () => void;
}

/** A token or link that the server shows once. It is selected, ready to copy. */
export function SecretDialog({ title, hint, secret, onClose }: SecretProps): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(secret).then(() => setCopied(true));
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
      {/* A page has no clipboard over plain HTTP, other than on localhost. */}
      {isSecureContext && (
        <Row>
          <Button look="primary" icon={isCopied ? <Check /> : <Copy />} onClick={() => void copy()}>
            {isCopied ? 'Copied' : 'Copy'}
          </Button>
        </Row>
      )}
    </Dialog>
  );
}
