import { lazy, type ReactNode, Suspense } from 'react';
import { Route, Switch } from 'wouter';
import { HomePage } from './home/home-page.js';
import { InboxTray } from './inbox/inbox-tray.js';
import { RoundRedirect } from './inbox/round-redirect.js';
import { JoinPage } from './matches/join-page.js';
import { useWelcome } from './matches/solo.js';
import { MatchPage } from './play/match-page.js';
import { ErrorBoundary } from './shell/error-boundary.js';
import { Loading, MessagePage } from './shell/page.js';
import { useAppliedPreferences } from './shell/preferences.js';

// Whatever a first game does not need is fetched when its route is first opened.
const LessonPage = lazy(async () => ({ default: (await import('./lesson/lesson-page.js')).LessonPage }));
const DrillsPage = lazy(async () => ({ default: (await import('./drills/drills-page.js')).DrillsPage }));
const AccountPage = lazy(async () => ({ default: (await import('./players/account-page.js')).AccountPage }));
const SignInPage = lazy(async () => ({ default: (await import('./players/sign-in-page.js')).SignInPage }));
const ReplayPage = lazy(async () => ({ default: (await import('./replays/replay-page.js')).ReplayPage }));
const FilePage = lazy(async () => ({ default: (await import('./replays/file-page.js')).FilePage }));
const ReportPage = lazy(async () => ({ default: (await import('./reports/report-page.js')).ReportPage }));
const ProfilePage = lazy(async () => ({
  default: (await import('./analytics/profile-page.js')).ProfilePage,
}));
const LeaderboardPage = lazy(async () => ({
  default: (await import('./ratings/leaderboard-page.js')).LeaderboardPage,
}));
const DailyPage = lazy(async () => ({ default: (await import('./daily/daily-page.js')).DailyPage }));
const NewTournamentPage = lazy(async () => ({
  default: (await import('./tournaments/new-tournament-page.js')).NewTournamentPage,
}));
const TournamentPage = lazy(async () => ({
  default: (await import('./tournaments/tournament-page.js')).TournamentPage,
}));
const BigScreenPage = lazy(async () => ({
  default: (await import('./tournaments/big-screen-page.js')).BigScreenPage,
}));
const LeaguePage = lazy(async () => ({ default: (await import('./tournaments/league-page.js')).LeaguePage }));

export function App(): ReactNode {
  useAppliedPreferences();
  useWelcome();
  return (
    <ErrorBoundary>
      <Suspense fallback={<Loading />}>
        <Switch>
          <Route path="/" component={HomePage} />
          <Route path="/learn" component={LessonPage} />
          <Route path="/drills" component={DrillsPage} />
          <Route path="/m/:id">{({ id }) => <MatchPage key={id} matchId={id} />}</Route>
          <Route path="/m/:id/replay">{({ id }) => <ReplayPage key={id} matchId={id} />}</Route>
          <Route path="/m/:id/report">{({ id }) => <ReportPage key={id} matchId={id} />}</Route>
          <Route path="/replay" component={FilePage} />
          <Route path="/players/:id">{({ id }) => <ProfilePage key={id} playerId={id} />}</Route>
          <Route path="/leaderboard" component={LeaderboardPage} />
          <Route path="/daily" component={DailyPage} />
          <Route path="/tournaments" component={NewTournamentPage} />
          <Route path="/t/:code">{({ code }) => <TournamentPage key={code} code={code} />}</Route>
          <Route path="/t/:code/screen">{({ code }) => <BigScreenPage key={code} code={code} />}</Route>
          <Route path="/leagues/:id">{({ id }) => <LeaguePage key={id} organiserId={id} />}</Route>
          <Route path="/j/:code">{({ code }) => <JoinPage key={code} code={code} />}</Route>
          <Route path="/account" component={AccountPage} />
          <Route path="/sign-in" component={SignInPage} />
          <Route>
            <MessagePage title="No such page">Check the address, or start from the first page.</MessagePage>
          </Route>
        </Switch>
        {/* It waits here for a page's code, since that page may object. */}
        <RoundRedirect />
      </Suspense>
      <InboxTray />
    </ErrorBoundary>
  );
}
