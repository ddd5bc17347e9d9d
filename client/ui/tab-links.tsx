import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import styles from './tab-links.module.css';

interface TabLinksProps {
  label: string;
  tabs: readonly { href: string; label: string }[];
}

function bringIntoView(tab: HTMLElement | null): void {
  tab?.scrollIntoView({ block: 'nearest', inline: 'center' });
}

/** Tabs that are addresses, so that each can be shared and survives a reload. */
export function TabLinks({ label, tabs }: TabLinksProps): ReactNode {
  const [location] = useLocation();
  return (
    <nav aria-label={label} className={styles.tabs}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          ref={location === tab.href ? bringIntoView : undefined}
          aria-current={location === tab.href ? 'page' : undefined}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
