import { Dialog as Base } from '@base-ui/react/dialog';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Form } from './fields.tsx';
import { Row } from './layout.tsx';
import { Notice } from './tone.tsx';
import styles from './dialog.module.css';

export interface Closable {
  onClose: () => void;
}

interface DialogProps extends Closable {
  title: string;
  /** A `sheet` fills the side of the window, for content that needs room. */
  shape?: 'box' | 'sheet';
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, shape = 'box', onClose, children }: DialogProps): ReactNode {
  return (
    <Base.Root open onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className={styles.scrim} />
        <Base.Popup className={styles[shape]}>
          <div className={styles.heading}>
            <Base.Title>{title}</Base.Title>
            <Base.Close render={<Button look="quiet" icon={<X />} aria-label="Close" />} />
          </div>
          {children}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}

interface FormDialogProps extends Omit<DialogProps, 'shape'> {
  submit: string;
  danger?: boolean;
  action: { pending: boolean; error: string | null };
  /** The dialog closes when this gives something other than null, as an action's `run` does. */
  onSubmit: () => Promise<object | null>;
}

/** A few fields, or just a warning, before one action. */
export function FormDialog({
  title,
  submit,
  danger,
  action,
  onSubmit,
  onClose,
  children,
}: FormDialogProps): ReactNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onSubmit={async () => (await onSubmit()) && onClose()}>
        {children}
        <Notice tone="bad">{action.error}</Notice>
        <Row>
          <Button type="submit" look={danger ? 'danger' : 'primary'} pending={action.pending}>
            {submit}
          </Button>
          <Button look="quiet" onClick={onClose}>
            Cancel
          </Button>
        </Row>
      </Form>
    </Dialog>
  );
}
