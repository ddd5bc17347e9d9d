import { useLayoutEffect } from 'react';
import useLocalStorageState from 'use-local-storage-state';

export const THEMES = ['system', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useLocalStorageState<Theme>('moothall.theme', {
    defaultValue: 'system',
  });
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, setTheme];
}
