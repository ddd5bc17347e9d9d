import { useLayoutEffect } from 'react';
import useLocalStorageState from 'use-local-storage-state';

export type Theme = 'system' | 'light' | 'dark';

export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useLocalStorageState<Theme>('moothall.theme', {
    defaultValue: 'system',
  });
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [theme, setTheme];
}
