import { CSPProvider } from '@base-ui/react/csp-provider';
import type { ReactNode } from 'react';
import { Provider } from 'urql';
import { Route, Switch } from 'wouter';
import { SignedIn } from '../features/viewer/signed-in.tsx';
import { client } from '../graphql/client.ts';
import { Join } from '../scenes/sign-in/join.tsx';
import { SignIn } from '../scenes/sign-in/sign-in.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { Routes } from './routes.tsx';
import { Shell } from './shell.tsx';
import { useTheme } from './theme.ts';

export function App(): ReactNode {
  const [theme, setTheme] = useTheme();
  return (
    <CSPProvider disableStyleElements>
      <Provider value={client}>
        <ErrorBoundary>
          <Switch>
            <Route path="/join" component={Join} />
            <Route>
              <SignedIn otherwise={<SignIn />}>
                <Shell theme={theme} onThemeChange={setTheme}>
                  <Routes />
                </Shell>
              </SignedIn>
            </Route>
          </Switch>
        </ErrorBoundary>
      </Provider>
    </CSPProvider>
  );
}
