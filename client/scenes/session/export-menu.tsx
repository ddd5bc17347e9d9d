import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { ExportsDocument } from '../../graphql/generated/operations.ts';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuDownload } from '../../ui/menu.tsx';
import { useLiveQuery } from './use-live.ts';

const FORMATS = [
  ['pdf', 'PDF'],
  ['html', 'Web page'],
  ['md', 'Markdown'],
  ['json', 'Signed JSON record'],
] as const;

export function ExportMenu(): ReactNode {
  const [{ data }] = useLiveQuery(ExportsDocument);
  return (
    <Menu trigger={<Button icon={<Download />}>Export</Button>}>
      {FORMATS.map(([format, name]) => {
        const href = data?.session?.[format];
        return (
          href && (
            <MenuDownload key={format} href={href}>
              {name}
            </MenuDownload>
          )
        );
      })}
    </Menu>
  );
}
