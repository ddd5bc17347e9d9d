import { Lightbulb } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useCitations } from '../../../features/facts/citations.ts';
import { ProposeHypothesisDocument } from '../../../graphql/generated/operations.ts';
import { useAction } from '../../../graphql/use-action.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { FormDialog, type Closable } from '../../../ui/dialog.tsx';
import { Select, TextArea, TextField } from '../../../ui/fields.tsx';
import { Row } from '../../../ui/layout.tsx';
import { optionsOf } from '../../../ui/options.ts';
import { useFields } from '../../../ui/use-fields.ts';
import { useSession } from '../session-context.ts';

export function ProposeButton(): ReactNode {
  const [hasProposed, setProposed] = useState(false);
  return (
    <Row gap={3}>
      <small role="status">
        {hasProposed && 'Sent. A proposal joins the board at the debate’s next step.'}
      </small>
      <DialogButton
        icon={<Lightbulb />}
        dialog={(close) => <ProposeDialog onSent={() => setProposed(true)} onClose={close} />}
      >
        Propose a hypothesis
      </DialogButton>
    </Row>
  );
}

function ProposeDialog({ onSent, onClose }: Closable & { onSent: () => void }): ReactNode {
  const { id } = useSession();
  const { signals } = useCitations().names;
  const [{ title, because, signal }, field] = useFields({ title: '', because: '', signal: '' });
  const propose = useAction(ProposeHypothesisDocument);

  async function submit(): Promise<object | null> {
    const sent = await propose.run({ id, title, because, signals: signal ? [signal] : [] });
    if (sent) onSent();
    return sent;
  }
  return (
    <FormDialog
      title="Propose a hypothesis"
      submit="Propose"
      action={propose}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField label="The cause, in a line" required {...field('title')} />
      <TextArea
        label="What you know"
        hint="It is cited as your word."
        required
        {...field('because')}
      />
      <Select
        label="The signal that would show it"
        hint="Built-in analysts can test a cause only through a signal."
        options={[
          { value: '', label: 'None in these files' },
          ...optionsOf(signals.map(({ name }) => name)),
        ]}
        {...field('signal')}
      />
    </FormDialog>
  );
}
