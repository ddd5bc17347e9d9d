import { ArrowDown } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode, type UIEvent } from 'react';
import { Button } from '../../../ui/button.tsx';
import styles from './room.module.css';

const AT_END_PX = 4;

interface FollowEndProps {
  label: string;
  startAtEnd: boolean;
  children: ReactNode;
}

/** Keeps its end in view as it grows, until the reader scrolls back. */
export function FollowEnd({ label, startAtEnd, children }: FollowEndProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const [isFollowing, setFollowing] = useState(startAtEnd);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element?.firstElementChild || !isFollowing) return undefined;
    lastTop.current = element.scrollTop;
    const observer = new ResizeObserver(() => {
      // The reader may have scrolled back since the last frame.
      if (hasGoneBack(element, lastTop.current)) return;
      element.scrollTop = element.scrollHeight;
      lastTop.current = element.scrollTop;
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, [isFollowing]);

  function onScroll({ currentTarget: element }: UIEvent<HTMLElement>): void {
    if (isAtEnd(element)) setFollowing(true);
    else if (hasGoneBack(element, lastTop.current)) setFollowing(false);
    if (isAtEnd(element) || !isFollowing) lastTop.current = element.scrollTop;
  }

  return (
    <div className={styles.follow}>
      <div
        ref={frame}
        className={styles.scroller}
        role="log"
        aria-label={label}
        tabIndex={0}
        onScroll={onScroll}
      >
        <div>{children}</div>
      </div>
      {!isFollowing && (
        <Button className={styles.latest} icon={<ArrowDown />} onClick={() => setFollowing(true)}>
          Latest
        </Button>
      )}
    </div>
  );
}

function isAtEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean {
  return scrollHeight - scrollTop - clientHeight <= AT_END_PX;
}

function hasGoneBack(element: HTMLElement, from: number): boolean {
  return element.scrollTop < from - AT_END_PX && !isAtEnd(element);
}
