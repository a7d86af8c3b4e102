import './profile.css';
import type { Profile, RatingChange } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, Redirect, useSearch } from 'wouter';
import { day, ordinal } from '../charts/format.js';
import { ChallengeButton, OnlineDot } from '../inbox/challenge.js';
import { PROVISIONAL } from '../results/provisional.js';
import { asVisitor, client, useIdentity } from '../shell/identity.js';
import { FailedPage, Loading, MessagePage, Page } from '../shell/page.js';
import { profilePath } from '../shell/paths.js';
import { PlayerName } from '../table/names.js';
import { CoachPanel } from './coach-panel.js';
import { MatchHistory } from './match-history.js';
import { PlayerAnalytics } from './player-analytics.js';
import { RatingChart } from './trends.js';

const RATINGS_DRAWN = 200;

async function loadProfile(id: string): Promise<{ profile: Profile; history: RatingChange[] }> {
  // The history waits for the latest match to be rated, so the rating that is asked for after it agrees.
  const { items: history } = await asVisitor(() => client.getRatingHistory(id, { limit: RATINGS_DRAWN }));
  return { profile: await client.getPlayer(id), history };
}

function Banner({ profile }: { readonly profile: Profile }): ReactNode {
  const { name, kind, createdAt, rating, online } = profile;
  const since = `${kind === 'bot' ? 'A bot, playing' : 'Playing'} since ${day(createdAt)}`;
  return (
    <div className="column profile-banner">
      <div>
        <h1>
          <PlayerName player={{ name, kind, bot: null }} />
        </h1>
        <p>
          {profile.erased
            ? 'This account has been erased'
            : profile.banned
              ? 'This account is banned'
              : since}
        </p>
        <div className="actions">
          {!profile.erased && !profile.banned && <ChallengeButton player={profile} />}
          {online && (
            <span>
              <OnlineDot />
              <span aria-hidden="true">Online</span>
            </span>
          )}
        </div>
      </div>
      <p className="profile-rating">
        <span className="unseen">Rating: </span>
        <b>{rating?.rating ?? 'Unrated'}</b>
        {rating && (
          <Link href={kind === 'bot' ? '/leaderboard?kind=bot' : '/leaderboard'}>
            {rating.provisional && 'Provisional · '}
            {ordinal(rating.rank)} · {rating.matches} rated {rating.matches === 1 ? 'match' : 'matches'}
          </Link>
        )}
      </p>
    </div>
  );
}

function PlayerProfile({ playerId, own }: { readonly playerId: string; readonly own: boolean }): ReactNode {
  const query = useQuery({ queryKey: ['profile', playerId], queryFn: () => loadProfile(playerId) });
  if (query.isError) return <FailedPage title="This profile cannot be opened" of={query} />;
  if (query.data === undefined) return <Loading />;
  const { profile, history } = query.data;
  return (
    <Page title={profile.name} hero={<Banner profile={profile} />}>
      {profile.rating?.provisional && <p className="muted">{PROVISIONAL}</p>}
      <CoachPanel playerId={playerId} own={own} />
      <PlayerAnalytics
        playerId={playerId}
        own={own}
        rating={<RatingChart history={history} matches={profile.rating?.matches ?? 0} />}
        matches={<MatchHistory playerId={playerId} />}
      />
    </Page>
  );
}

/** `me` stands for whoever is signed in to this browser. */
export function ProfilePage({ playerId }: { readonly playerId: string }): ReactNode {
  const ownId = useIdentity()?.id;
  const search = useSearch();
  if (playerId !== 'me') return <PlayerProfile playerId={playerId} own={playerId === ownId} />;
  if (ownId !== undefined) return <Redirect to={profilePath(ownId) + (search && `?${search}`)} replace />;
  return (
    <MessagePage
      title="No profile yet"
      actions={
        <Link href="/drills" className="button">
          Try some drills
        </Link>
      }
    >
      Play a hand, and your rating, trends and matches will gather here.
    </MessagePage>
  );
}
