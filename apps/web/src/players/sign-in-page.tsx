import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { Link, Redirect } from 'wouter';
import { useLocationProperty } from 'wouter/use-browser-location';
import { SITE_URL } from '../shell/base-path.js';
import { isPassing, messageOf } from '../shell/failure-words.js';
import { type Identity, restoreIdentity, signIn, useIdentity } from '../shell/identity.js';
import { Loading, Page, MessagePage } from '../shell/page.js';
import { CopyField } from '../shell/share.js';
import { signedOut } from '../shell/signed-out.js';
import { useStored } from '../shell/stored.js';
import { holderOfLink, signInLink } from './sign-in-links.js';

const RETRY_MS = 2000;

const openedLink = (): string => location.hash || (typeof history.state === 'string' ? history.state : '');

function Switch({ from, to }: { readonly from: Identity; readonly to: Identity }): ReactNode {
  return (
    <Page title="Sign in">
      <section className="panel message">
        <h1>
          Switch to <bdi>{to.name}</bdi>?
        </h1>
        <p>
          This browser plays as <bdi>{from.name}</bdi>. To come back to that player and their matches, save
          this link first.
        </p>
        <CopyField label="Current sign-in link" link={signInLink(SITE_URL, from)} />
        <div className="actions">
          <button type="button" className="button primary" onClick={() => signIn(to)}>
            Switch
          </button>
          <Link href="/" replace className="button">
            Stay as I am
          </Link>
        </div>
      </section>
    </Page>
  );
}

export function SignInPage(): ReactNode {
  const current = useIdentity();
  // A second link in the same tab changes only the fragment, and loads nothing.
  const link = useLocationProperty(openedLink);
  const {
    data: linked,
    error,
    failureCount,
  } = useQuery({
    queryKey: ['sign-in', link],
    // The cookie may hold a player whom this link would replace.
    queryFn: () => restoreIdentity().then(() => holderOfLink(link)),
    retry: (_count, failure) => isPassing(failure),
    retryDelay: RETRY_MS,
  });
  const former = useStored(signedOut);
  const held = current ?? (former?.banned && former.token !== '' ? { ...former, id: '' } : null);
  const harmless =
    linked !== undefined && (held === null || held.id === linked.id || held.token === linked.token);
  // The token leaves the address bar, where it could be seen or shared by mistake, but still outlasts a reload.
  const hash = useLocationProperty(() => location.hash);
  useEffect(() => {
    if (hash !== '') history.replaceState(hash, '', location.pathname);
  }, [hash]);
  useEffect(() => {
    if (harmless) signIn(linked);
  }, [harmless, linked]);

  if (error !== null)
    return <MessagePage title="This sign-in link does not work">{messageOf(error)}</MessagePage>;
  if (linked === undefined && failureCount > 0) {
    return (
      <MessagePage title="Waiting for the server">
        It does not answer, so check your connection. This page keeps trying, and signs you in as soon as it
        can.
      </MessagePage>
    );
  }
  if (linked === undefined) return <Loading />;
  if (current?.token === linked.token) return <Redirect to="/" replace />;
  return held === null || harmless ? <Loading /> : <Switch from={held} to={linked} />;
}
