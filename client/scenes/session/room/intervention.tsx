import { memo, type ReactNode } from 'react';
import type { SaidFragment } from '../../../graphql/generated/operations.ts';
import { MessageFrame, MessageLink } from './message-frame.tsx';

interface InterventionProps {
  message: SaidFragment;
  addressee: string;
  takenUpBy: SaidFragment | undefined;
  isOver: boolean;
}

export const Intervention = memo(function Intervention({
  message,
  addressee,
  takenUpBy,
  isOver,
}: InterventionProps): ReactNode {
  const untaken = isOver ? 'No turn took it up' : 'Waiting for a turn to take it up';
  return (
    <MessageFrame message={message} note={`to ${addressee}`}>
      <p className="typed">{message.text}</p>
      <small>
        {takenUpBy ? (
          <MessageLink id={takenUpBy.id}>Taken up by {takenUpBy.speaker}</MessageLink>
        ) : (
          untaken
        )}
      </small>
    </MessageFrame>
  );
});
