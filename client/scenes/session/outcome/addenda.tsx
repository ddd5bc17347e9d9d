import type { ReactNode } from 'react';
import {
  RecordDecisionDocument,
  RecordHowItTurnedOutDocument,
  type AddedFragment,
  type PollFragment,
  type Rating,
} from '../../../graphql/generated/operations.ts';
import { useAction } from '../../../graphql/use-action.ts';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { FormDialog, type Closable } from '../../../ui/dialog.tsx';
import { Select, TextArea, TextField } from '../../../ui/fields.tsx';
import { Section, Stack } from '../../../ui/layout.tsx';
import { List } from '../../../ui/list.tsx';
import { Time } from '../../../ui/time.tsx';
import { Badge, type Tone } from '../../../ui/tone.tsx';
import { useFields } from '../../../ui/use-fields.ts';
import { useSession } from '../session-context.ts';

const RATINGS: { value: Rating; label: string; tone: Tone }[] = [
  { value: 'WELL', label: 'Turned out well', tone: 'good' },
  { value: 'MIXED', label: 'Turned out partly well', tone: 'warn' },
  { value: 'BADLY', label: 'Turned out badly', tone: 'bad' },
];

const FOR_GOOD = 'It cannot be edited later. To correct it, add another.';

type Options = Pick<PollFragment, 'options'>;

export function Addenda({
  addenda,
  options,
}: Options & { addenda: readonly AddedFragment[] }): ReactNode {
  const { viewerCan } = useSession();
  if (addenda.length === 0 && !viewerCan.addToRecord) return null;
  const actions = (
    <>
      <DialogButton dialog={(close) => <DecidedDialog options={options} onClose={close} />}>
        Record the decision
      </DialogButton>
      <DialogButton dialog={(close) => <TurnedOutDialog onClose={close} />}>
        Record how it turned out
      </DialogButton>
    </>
  );
  return (
    <Section
      title="What happened next"
      description="Added after the outcome, and never changing it."
      actions={viewerCan.addToRecord && actions}
    >
      <List items={addenda} look="ruled">
        {({ rating, option, decidedBy, text, by, at }) => {
          const rated = RATINGS.find(({ value }) => value === rating);
          return (
            <Stack gap={1}>
              <p>
                <Badge tone={rated?.tone ?? 'accent'}>{rated?.label ?? 'Decided'}</Badge>{' '}
                <strong>{options.find(({ code }) => code === option)?.title}</strong>
              </p>
              <p className="typed">{text}</p>
              <small>
                {decidedBy && `Decided by ${decidedBy} · `}Recorded by {by.name} · <Time at={at} />
              </small>
            </Stack>
          );
        }}
      </List>
    </Section>
  );
}

function DecidedDialog({ options, onClose }: Options & Closable): ReactNode {
  const { id } = useSession();
  const [{ text, option, decidedBy }, field] = useFields({ text: '', option: '', decidedBy: '' });
  const record = useAction(RecordDecisionDocument);
  const submit = (): Promise<object | null> =>
    record.run({ id, text, option: option || null, decidedBy: decidedBy.trim() || null });
  const choices = [
    { value: '', label: 'None of them' },
    ...options.map(({ code, title }) => ({ value: code, label: title })),
  ];
  return (
    <FormDialog
      title="Record the decision"
      submit="Add to the record"
      action={record}
      onSubmit={submit}
      onClose={onClose}
    >
      {options.length > 0 && (
        <Select label="The option that was taken" options={choices} {...field('option')} />
      )}
      <TextArea label="What was decided, and why" hint={FOR_GOOD} required {...field('text')} />
      <TextField label="Who decided" hint="Leave it empty if you did." {...field('decidedBy')} />
    </FormDialog>
  );
}

function TurnedOutDialog({ onClose }: Closable): ReactNode {
  const { id } = useSession();
  const [values, field] = useFields<{ rating: Rating; text: string }>({ rating: 'WELL', text: '' });
  const record = useAction(RecordHowItTurnedOutDocument);
  return (
    <FormDialog
      title="Record how it turned out"
      submit="Add to the record"
      action={record}
      onSubmit={() => record.run({ id, ...values })}
      onClose={onClose}
    >
      <Select label="In short" options={RATINGS} {...field('rating')} />
      <TextArea label="What happened" hint={FOR_GOOD} required {...field('text')} />
    </FormDialog>
  );
}
