import { lazy, type ReactNode, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { HomePage } from './home/home-page.js';
import { JoinPage } from './lobby/join-page.js';
import { MatchPage } from './match/match-page.js';
import { CrashGuard } from './shell/crash-guard.js';
import { Loading, MessagePage } from './shell/page.js';
import { useAppliedPreferences } from './shell/preferences.js';

// Whatever a first game does not need is fetched when its route is first opened.
const AccountPage = lazy(async () => ({ default: (await import('./identity/account-page.js')).AccountPage }));
const SignInPage = lazy(async () => ({ default: (await import('./identity/sign-in-page.js')).SignInPage }));

export function App(): ReactNode {
  useAppliedPreferences();
  return (
    <CrashGuard>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/" component={HomePage} />
          <Route path="/m/:id">{({ id }) => <MatchPage key={id} matchId={id} />}</Route>
          <Route path="/j/:code">{({ code }) => <JoinPage key={code} code={code} />}</Route>
          <Route path="/account" component={AccountPage} />
          <Route path="/sign-in" component={SignInPage} />
          <Route>
            <MessagePage title="No such page">Check the address, or start from the first page.</MessagePage>
          </Route>
        </Switch>
      </Suspense>
    </CrashGuard>
  );
}
