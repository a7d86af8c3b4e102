import { NertzClient } from '@nertz/client';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { Link, Redirect } from 'wouter';
import { SITE_URL } from '../shell/base-path.js';
import { type Identity, isUnauthorized, signIn, signInLink, useIdentity } from '../shell/identity.js';
import { Loading, Page, MessagePage } from '../shell/page.js';
import { CopyField } from '../shell/share.js';

const BAD_LINK = 'It is incomplete, or it has been replaced by a newer one.';

async function holderOf(token: string): Promise<Identity> {
  if (!/^[\x21-\x7e]+$/.test(token)) throw new Error(BAD_LINK);
  try {
    return { ...(await new NertzClient({ url: SITE_URL, token }).me()), token };
  } catch (error) {
    throw isUnauthorized(error) ? new Error(BAD_LINK) : error;
  }
}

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
  const [token] = useState(() => new URLSearchParams(`token=${location.hash.slice(1)}`).get('token') ?? '');
  const { data: linked, error } = useQuery({ queryKey: ['sign-in', token], queryFn: () => holderOf(token) });
  const harmless = linked !== undefined && (current === null || current.id === linked.id);
  // The token leaves the address bar, where it could be seen or shared by mistake.
  useEffect(() => history.replaceState(null, '', location.pathname), []);
  useEffect(() => {
    if (harmless) signIn(linked);
  }, [harmless, linked]);

  if (error !== null)
    return <MessagePage title="This sign-in link does not work">{error.message}</MessagePage>;
  if (linked === undefined) return <Loading />;
  if (current?.token === linked.token) return <Redirect to="/" replace />;
  return current === null || harmless ? <Loading /> : <Switch from={current} to={linked} />;
}
