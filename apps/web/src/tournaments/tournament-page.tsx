import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Panel } from '../charts/panels.js';
import { RulesInWords } from '../matches/house-rules.js';
import { InviteCode } from '../matches/invite.js';
import { useIdentity } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { tournamentPath } from '../shell/paths.js';
import { leaguePath } from './league-paths.js';
import { OrganiserPanel } from './organiser-panel.js';
import { OwnEntry } from './own-entry.js';
import { hasRoundsLeft, isEnded, lengthWords, tablesInPlay } from './progress.js';
import { StandingsPanel } from './standings-panel.js';
import { titleOf } from './status-words.js';
import { Status } from './status.js';
import { TablesPanel } from './tables-panel.js';
import { type LiveProps, WithTournament } from './with-tournament.js';

function Overview({ live }: LiveProps): ReactNode {
  const { tournament } = live;
  const { code, organiserId, organiserName, league, rules } = tournament;
  const title = titleOf(tournament);
  const organises = useIdentity()?.id === organiserId && !isEnded(tournament);
  const inPlay = tablesInPlay(tournament).length > 0;
  const invite = hasRoundsLeft(tournament) && (
    <Panel title="Invite players">
      <InviteCode code={code} path={tournamentPath(code)} />
    </Panel>
  );
  return (
    <Page title={title} rules={rules}>
      <header className="study-head tournament-head">
        <div>
          <h1 dir="auto">{title}</h1>
          <p className="muted">
            {lengthWords(tournament)} · organised by <bdi>{organiserName}</bdi>
            {league !== null && (
              <>
                {' · '}
                <Link href={leaguePath(organiserId, league)}>
                  League: <bdi>{league}</bdi>
                </Link>
              </>
            )}
          </p>
        </div>
        <Link href={`${tournamentPath(code)}/screen`} className="button small">
          Big screen
        </Link>
      </header>
      <div className="panel felt">
        <Status live={live} />
      </div>
      <div className="tournament-columns">
        <div className="stack">
          {inPlay && <TablesPanel live={live} />}
          <StandingsPanel live={live} />
          {!inPlay && <TablesPanel live={live} />}
        </div>
        <div className="stack">
          <div className="stack tournament-controls">
            <OwnEntry live={live} />
            {organises && <OrganiserPanel live={live} />}
            {tournament.round === 0 && invite}
          </div>
          {tournament.round > 0 && invite}
          <Panel title="At each table">
            <RulesInWords rules={rules} />
          </Panel>
        </div>
      </div>
    </Page>
  );
}

export function TournamentPage({ code }: { readonly code: string }): ReactNode {
  return <WithTournament code={code}>{(live) => <Overview live={live} />}</WithTournament>;
}
