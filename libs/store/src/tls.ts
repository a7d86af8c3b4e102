import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { CONNECT_TIMEOUT_MS } from './database.js';

/** Settings of a connection, by their names in a URL. */
type UrlSettings = Readonly<Record<string, string | undefined>>;

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const REWRITTEN = /^(sslmode|sslrootcert|sslcert|sslkey|uselibpqcompat)=/;
const IGNORED = ['sslcrl', 'sslcrldir', 'sslpassword', 'channel_binding'];
const IMPLY_TLS = ['ssl', 'sslrootcert', 'sslcert', 'sslkey', 'sslnegotiation'];
const PLAIN: UrlSettings = { sslmode: 'disable' };

/** Where Debian and Alpine, Red Hat, and macOS and the BSDs keep the authorities that OpenSSL trusts. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/cert.pem',
];

/**
 * Rewrites a URL so that `pg` does with it what `psql` does with the original. Where that is to try both with and
 * without TLS, which `pg` cannot do, it tries once now, and the URL holds what worked.
 */
export async function settleTls(url: string, environment: NodeJS.ProcessEnv = process.env): Promise<string> {
  const [address = '', query = ''] = url.split(/\?(.*)/s);
  const given = new URLSearchParams(query);
  for (const name of IGNORED)
    if (given.has(name)) process.emitWarning(`The database's URL has ${name}, which is ignored`);
  const setting = (name: string): string | undefined =>
    given.get(name) || environment[`PG${name.toUpperCase()}`] || undefined;
  // These are `pg`'s own ways to ask for TLS. They keep its meaning, which never falls back to plain text.
  const impliesTls = IMPLY_TLS.some((name) => given.has(name)) && given.get('sslrootcert') !== 'system';
  const mode = given.has('ssl') ? given.get('sslmode') : setting('sslmode');
  if (mode ? mode === 'no-verify' : impliesTls) return url;

  const kept = query.split('&').filter((pair) => pair !== '' && !REWRITTEN.test(pair));
  const urlWith = (parameters: UrlSettings): string => {
    // `pg` misreads `%2F` in a URL whose password has a bare space or percent sign.
    const pairs = Object.entries(parameters).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${encodeURIComponent(value).replaceAll('%2F', '/')}`,
    );
    return `${address}?${[...kept, ...pairs].join('&')}`;
  };
  const isUnixSocket = new pg.Client(urlWith({ ...PLAIN, sslnegotiation: 'postgres' })).host.startsWith('/');
  const [first, second] = isUnixSocket ? [PLAIN] : attemptsFor(setting, environment);
  if (second === undefined) return urlWith(first);
  return firstThatConnects(urlWith(first), urlWith(second));
}

/** What to ask of `pg`, and what to ask if the server refuses that. */
function attemptsFor(
  setting: (name: string) => string | undefined,
  environment: NodeJS.ProcessEnv,
): readonly [UrlSettings, UrlSettings?] {
  const file = (name: string, usual: string): string | undefined =>
    setting(name) ?? [join(environment['HOME'] ?? homedir(), '.postgresql', usual)].find(existsSync);
  const root = file('sslrootcert', 'root.crt');
  const files = {
    sslrootcert: root,
    sslcert: file('sslcert', 'postgresql.crt'),
    sslkey: file('sslkey', 'postgresql.key'),
  };
  const mode = setting('sslmode') ?? (root === 'system' ? 'verify-full' : 'prefer');
  if (!MODES.includes(mode)) throw new Error(`sslmode must be one of ${MODES.join(', ')}`);
  if (root === 'system') {
    if (mode !== 'verify-full')
      throw new Error(
        'sslrootcert=system needs sslmode=verify-full, since anyone can get a certificate from a public authority',
      );
    return [
      {
        ...files,
        sslmode: mode,
        sslrootcert: environment['SSL_CERT_FILE'] || SYSTEM_BUNDLES.find(existsSync),
      },
    ];
  }
  if (mode === 'disable') return [PLAIN];
  // With no root certificate `psql` would refuse these two, while Node has the public authorities.
  if (mode === 'verify-full' || (mode === 'verify-ca' && root === undefined))
    return [{ ...files, sslmode: 'verify-full' }];
  // This checks the authority if there is a root certificate, and never the host's name.
  const encrypted = { ...files, sslmode: 'require', uselibpqcompat: 'true' };
  if (mode === 'allow') return [PLAIN, encrypted];
  if (mode === 'prefer') return [encrypted, PLAIN];
  if (root === undefined)
    process.emitWarning(
      "sslmode=require does not check the database's certificate. To check it, use verify-full",
    );
  return [encrypted];
}

async function firstThatConnects(first: string, second: string): Promise<string> {
  const failure = await tryToConnect(first);
  if (failure === null) return first;
  const isExpected = /does not support SSL|no encryption|SSL (off|required)/.test(failure.message);
  const secondFailure = await tryToConnect(second);
  // A wrong password, say, matters more than that the server wants or lacks TLS.
  if (secondFailure !== null) throw isExpected ? secondFailure : failure;
  if (!isExpected && second.endsWith('sslmode=disable'))
    process.emitWarning(`The database is used without TLS, because with it: ${failure.message}`);
  return second;
}

async function tryToConnect(connectionString: string): Promise<Error | null> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  const failure = await client
    .on('error', () => {})
    .connect()
    .then(
      () => null,
      (error: Error) => error,
    );
  // A server that has gone silent would never answer the goodbye.
  void client.end();
  return failure;
}
