import { Menu as Base } from '@base-ui/react/menu';
import { Check } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Option } from './fields.tsx';
import styles from './menu.module.css';

const GAP_PX = 6;

export function Menu({
  trigger,
  children,
}: {
  trigger: ReactElement;
  children: ReactNode;
}): ReactNode {
  return (
    <Base.Root>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner align="end" sideOffset={GAP_PX}>
          <Base.Popup className={styles.menu}>{children}</Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

export function MenuItem({
  onClick,
  children,
}: {
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <Base.Item className={styles.item} onClick={onClick}>
      {children}
    </Base.Item>
  );
}

export function MenuDownload({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Base.LinkItem className={styles.item} href={href} download closeOnClick>
      {children}
    </Base.LinkItem>
  );
}

interface MenuChoiceProps<Value extends string> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

export function MenuChoice<Value extends string>({
  label,
  options,
  value,
  onChange,
}: MenuChoiceProps<Value>): ReactNode {
  return (
    <Base.RadioGroup
      className={styles.group}
      value={value}
      onValueChange={(chosen: Value) => onChange(chosen)}
    >
      <Base.GroupLabel className={styles.label}>{label}</Base.GroupLabel>
      {options.map((option) => (
        <Base.RadioItem
          key={option.value}
          className={styles.item}
          value={option.value}
          closeOnClick
        >
          {option.label}
          <Base.RadioItemIndicator className={styles.mark}>
            <Check />
          </Base.RadioItemIndicator>
        </Base.RadioItem>
      ))}
    </Base.RadioGroup>
  );
}
