import './page.css';
import type { Rules } from '@nertz/domain';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from 'wouter';
import { withBasePath } from './base-path.js';
import { messageOf } from './failure-words.js';
import { type Fallible, TryAgain } from './failure.js';
import { Icon } from './icon.js';
import { useIdentity } from './identity.js';
import { lazyDialog } from './lazy-dialog.js';

export const HowToPlay = lazyDialog(async () => (await import('./how-to-play.js')).HowToPlay);

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title === undefined ? 'Nertz' : `${title} · Nertz`;
  }, [title]);
}

export function Logo(): ReactNode {
  return (
    <Link href="/" className="logo" aria-label="Nertz, first page">
      <img src={withBasePath('/icon.svg')} alt="" width={32} height={32} />
      <span>Nertz</span>
    </Link>
  );
}

interface PageProps {
  readonly title?: string;
  /** Shown on the felt, under the navigation. */
  readonly hero?: ReactNode;
  /** Those of the table that the page shows, for the help to follow. */
  readonly rules?: Rules;
  readonly children: ReactNode;
}

/** The frame of every page but the table. */
export function Page({ title, hero, rules, children }: PageProps): ReactNode {
  const identity = useIdentity();
  const [teaching, setTeaching] = useState(false);
  useTitle(title);
  useEffect(() => {
    scrollTo(0, 0);
  }, []);
  return (
    <div className="page">
      <header className="masthead">
        <nav className="column" aria-label="Site">
          <Logo />
          <button type="button" className="nav-link" onClick={() => setTeaching(true)}>
            Rules
          </button>
          <Link href="/leaderboard" className="nav-link nav-icon">
            <Icon name="crown" />
            <span>Leaderboard</span>
          </Link>
          <Link href="/players/me" className="nav-link nav-icon">
            <Icon name="trend" />
            <span>Profile</span>
          </Link>
          <Link href="/account" className="nav-link account-link">
            <Icon name="person" />
            <bdi>{identity?.name ?? 'Guest'}</bdi>
          </Link>
        </nav>
      </header>
      <main>
        {hero !== undefined && <div className="hero felt">{hero}</div>}
        <div className="column page-body">{children}</div>
      </main>
      <footer className="column">
        <Link href="/replay">Open a replay</Link>
        <a href={withBasePath('/docs')}>API reference</a>
        <a href={withBasePath('/licenses.txt')}>Licences</a>
      </footer>
      {teaching && <HowToPlay rules={rules} onClose={() => setTeaching(false)} />}
    </div>
  );
}

interface MessageProps {
  readonly title: string;
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function MessagePage({ title, actions, children }: MessageProps): ReactNode {
  return (
    <Page title={title}>
      <section className="panel message">
        <h1>{title}</h1>
        <p>{children}</p>
        <div className="actions">
          {actions}
          <Link href="/" className="button">
            First page
          </Link>
        </div>
      </section>
    </Page>
  );
}

/** Stands in for a page whose data did not come. */
export function FailedPage({ title, of }: { readonly title: string; readonly of: Fallible }): ReactNode {
  return (
    <MessagePage title={title} actions={<TryAgain of={of} />}>
      {messageOf(of.error)}
    </MessagePage>
  );
}

export function Loading(): ReactNode {
  return (
    <main className="loading felt" aria-busy="true">
      <img src={withBasePath('/icon.svg')} alt="Loading" width={72} height={72} />
    </main>
  );
}
