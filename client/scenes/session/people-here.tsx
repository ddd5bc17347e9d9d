import { useEffect, useState, type ReactNode } from 'react';
import { follow } from '../../graphql/follow.ts';
import {
  WhoIsHereDocument,
  type WhoIsHereSubscription,
} from '../../graphql/generated/operations.ts';
import { Avatar } from './avatar.tsx';
import { useSession } from './session-context.ts';
import styles from './session.module.css';

const MOST_SHOWN = 6;

export function PeopleHere(): ReactNode {
  const { id } = useSession();
  const [people, setPeople] = useState<WhoIsHereSubscription['presence']>([]);
  useEffect(
    () =>
      follow(WhoIsHereDocument, {
        variables: () => ({ id }),
        onData: ({ presence }) => setPeople(presence),
      }),
    [id],
  );

  const others = people.slice(MOST_SHOWN).map(({ name }) => name);
  return (
    <ul className={styles.people} aria-label="Who is here">
      {people.slice(0, MOST_SHOWN).map(({ userId, name }) => (
        <li key={userId} title={`${name} is here`}>
          <Avatar name={name} isPerson />
          <span className="visually-hidden">{name}</span>
        </li>
      ))}
      {others.length > 0 && (
        <li className={styles.avatar} title={others.join(', ')}>
          +{others.length}
        </li>
      )}
    </ul>
  );
}
