import './home.css';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { CardFace } from '../cards/card-face.js';
import { Failure } from '../shell/failure.js';
import { HowToPlay } from '../shell/how-to-play.js';
import { asPlayer, client } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { goToPlay, matchPath } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { SetupPanel } from './setup-panel.js';
import { againstBots, setup, withFriends } from './setup.js';
import { TableLists } from './table-lists.js';

function Hero(): ReactNode {
  const dealing = useAction();
  const [teaching, setTeaching] = useState(false);
  const play = async (): Promise<void> =>
    goToPlay((await asPlayer(() => client.createMatch(againstBots(setup.get())))).id);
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
          onClick={() => dealing.run(play)}
        >
          Play
        </button>
        <button type="button" className="link" onClick={() => setTeaching(true)}>
          New to it? Learn in a minute
        </button>
        <Failure of={dealing} />
      </div>
      <SetupPanel />
      {teaching && <HowToPlay onClose={() => setTeaching(false)} />}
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
          // A whole pasted link will do as well.
          navigate(`/j/${encodeURIComponent(code.trim().split('/').at(-1) ?? '')}`);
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
        <Friends />
        <TableLists />
      </div>
    </Page>
  );
}
