import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/states.tsx';

export function NotFound(): ReactNode {
  return (
    <Empty
      icon={<Compass />}
      title="There is nothing here"
      action={<LinkButton href="/">Go to the sessions</LinkButton>}
    >
      The address may be mistyped, or belong to a team that you are not in.
    </Empty>
  );
}
