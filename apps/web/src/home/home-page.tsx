import './home.css';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { CardFace } from '../cards/card-face.js';
import { setup, withFriends } from '../matches/setup.js';
import { playSolo } from '../matches/solo.js';
import { DailyCard } from '../daily/daily-card.js';
import { Failure } from '../shell/failure.js';
import { asPlayer, client } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { matchPath } from '../shell/paths.js';
import { SHORT } from '../shell/short-match.js';
import { useStored } from '../shell/stored.js';
import { useAction } from '../shell/use-action.js';
import { TournamentsCard } from '../tournaments/tournaments-card.js';
import { inviteIn } from './invite-in.js';
import { QuickPairing } from './quick-pairing.js';
import { SetupPanel } from './setup-panel.js';
import { TableLists } from './table-lists.js';

function Hero(): ReactNode {
  const dealing = useAction();
  const { short } = useStored(setup);
  return (
    <div className="column">
      <div className="pitch">
        <div className="fan" aria-hidden="true">
          <span className="loose-card fan-back seat-0" />
          <span className="loose-card fan-back seat-1" />
          {(['AS', 'QH', 'KC'] as const).map((card) => (
            <span key={card} className="loose-card">
              <CardFace card={card} />
            </span>
          ))}
        </div>
        <h1>Solitaire, as a race.</h1>
        <p>No turns. Everyone plays at once, onto the same piles. Empty yours first and call Nertz.</p>
        <button
          type="button"
          className="button primary play-button"
          disabled={dealing.busy}
          onClick={() => dealing.run(playSolo)}
        >
          Play
        </button>
        {short && (
          <small>
            A short match: {SHORT.nertzPileSize} cards in the Nertz pile, and {SHORT.targetScore} points to
            win.
          </small>
        )}
        <QuickPairing />
        <Link href="/learn" className={short ? 'button' : 'link'}>
          New to it? Play a guided hand
        </Link>
        <Failure of={dealing} />
      </div>
      <SetupPanel />
    </div>
  );
}

function Friends(): ReactNode {
  const opening = useAction();
  const [code, setCode] = useState('');
  const [, navigate] = useLocation();
  const open = async (): Promise<void> =>
    navigate(matchPath((await asPlayer(() => client.createMatch(withFriends(setup.get())))).id));
  return (
    <section className="panel stack">
      <h2>With friends</h2>
      <button type="button" className="button" disabled={opening.busy} onClick={() => opening.run(open)}>
        Open a table
      </button>
      <form
        className="inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          navigate(`/j/${encodeURIComponent(inviteIn(code))}`);
        }}
      >
        <input
          type="text"
          aria-label="Invite code"
          placeholder="Invite code"
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          required
          value={code}
          onChange={({ target }) => setCode(target.value)}
        />
        <button type="submit" className="button">
          Join
        </button>
      </form>
      <Failure of={opening} />
    </section>
  );
}

export function HomePage(): ReactNode {
  return (
    <Page hero={<Hero />}>
      <div className="two-columns home-panels">
        <DailyCard />
        <Friends />
        <TournamentsCard />
        <TableLists />
      </div>
    </Page>
  );
}
