import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, chownSync, copyFileSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { settleTls } from '@nertz/store';
import { createPostgres } from '../faults/backing.js';
import { until } from '../faults/child.js';
import { queryAt, TEST_DATABASE_URL } from './backend.js';
import { describeCluster } from './cluster.js';
import { serveAMatch, withQueues } from './setups.js';

const IS_ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';

describeCluster('TLS to Postgres', () => {
  let postgres, folder, port;
  /** The certificate names `localhost`, and not 127.0.0.1. */
  const urlOf = (user: string, query: string, host = 'localhost') =>
    `postgres://${user}@${host}:${port}/postgres?${query.replace(/\w+\.(crt|key)/g, (name) => join(folder, name))}`;

  function certify(name: string, authority?: string) {
    const signing = authority
      ? `-CA ${authority}.crt -CAkey ${authority}.key -addext basicConstraints=CA:FALSE`
      : '';
    const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.crt ${signing}`;
    execFileSync('openssl', args.trim().split(' '), { cwd: folder, stdio: 'ignore' });
  }

  const ours = (url: string, env = {}) =>
    settleTls(url, { HOME: folder, ...env })
      .then((settled) => queryAt(settled, IS_ENCRYPTED))
      .then(
        ([{ ssl }]) => (ssl ? 'encrypted' : 'plain'),
        () => 'refused',
      );

  function psql(url: string, env = {}) {
    const { stdout } = spawnSync('psql', ['-XAtwc', IS_ENCRYPTED, url], {
      env: { PATH: process.env.PATH, HOME: folder, ...env },
    });
    return { t: 'encrypted', f: 'plain' }[String(stdout).trim()] ?? 'refused';
  }

  beforeAll(async () => {
    postgres = await createPostgres();
    ({ port } = new URL(postgres.url));
    const [{ data_directory: data }] = await queryAt(postgres.url, 'SHOW data_directory');
    folder = dirname(data);
    certify('ours');
    certify('other');
    certify('localhost', 'ours');
    certify('certified', 'ours');
    chownSync(join(folder, 'localhost.key'), statSync(data).uid, statSync(data).gid);
    const files =
      "ssl_cert_file = '../localhost.crt'\nssl_key_file = '../localhost.key'\nssl_ca_file = '../ours.crt'";
    appendFileSync(join(data, 'postgresql.conf'), `ssl = on\n${files}\n`);
    const rules = [
      'local all all trust',
      'host all postgres all trust',
      'hostssl all secure all trust',
      'hostnossl all bare all trust',
      'hostssl all certified all cert',
    ];
    writeFileSync(join(data, 'pg_hba.conf'), rules.join('\n'));
    await queryAt(
      postgres.url,
      'CREATE USER secure SUPERUSER; CREATE USER bare; CREATE USER certified; SELECT pg_reload_conf()',
    );
    await until('Postgres to turn TLS on', () => psql(urlOf('secure', 'sslmode=require')) === 'encrypted');
  });
  afterAll(async () => {
    await postgres.stop();
    rmSync(folder, { recursive: true });
  });

  it.each(
    [
      ['postgres', '', 'encrypted'],
      ['postgres', 'sslmode=disable', 'plain'],
      ['secure', 'sslmode=disable', 'refused'],
      ['postgres', 'sslmode=allow', 'plain'],
      ['secure', 'sslmode=allow', 'encrypted'],
      ['bare', 'sslmode=prefer', 'plain'],
      ['postgres', 'sslmode=prefer&sslrootcert=other.crt', 'plain'],
      ['postgres', 'sslmode=require', 'encrypted'],
      ['bare', 'sslmode=require', 'refused'],
      ['postgres', 'sslmode=require&sslrootcert=ours.crt', 'encrypted', '127.0.0.1'],
      ['postgres', 'sslmode=require&sslrootcert=other.crt', 'refused'],
      ['postgres', 'sslmode=verify-ca', 'refused'],
      ['postgres', 'sslmode=verify-ca&sslrootcert=ours.crt', 'encrypted', '127.0.0.1'],
      ['postgres', 'sslmode=verify-ca&sslrootcert=other.crt', 'refused'],
      ['postgres', 'sslmode=verify-full', 'refused'],
      ['postgres', 'sslmode=verify-full&sslrootcert=ours.crt', 'encrypted'],
      ['postgres', 'sslmode=verify-full&sslrootcert=ours.crt', 'refused', '127.0.0.1'],
      ['postgres', 'sslmode=always', 'refused'],
      ['certified', 'sslmode=require', 'refused'],
      ['certified', 'sslmode=require&sslcert=certified.crt&sslkey=certified.key', 'encrypted'],
    ].map(([user, query, outcome, host = 'localhost']) => [user, host, query, outcome]),
  )('as %s at %s with "%s" is %s, as in psql', async (user, host, query, outcome) => {
    const url = urlOf(user, query, host);
    expect([await ours(url), psql(url)]).toEqual([outcome, outcome]);
  });

  it('reads the environment and the home folder, and needs no TLS on a Unix socket, as in psql', async () => {
    const home = join(folder, 'home');
    mkdirSync(join(home, '.postgresql'), { recursive: true });
    copyFileSync(join(folder, 'other.crt'), join(home, '.postgresql/root.crt'));
    for (const [url, env, outcome] of [
      [
        urlOf('postgres', ''),
        { PGSSLMODE: 'verify-full', PGSSLROOTCERT: join(folder, 'ours.crt') },
        'encrypted',
      ],
      [urlOf('postgres', 'sslmode=require'), { HOME: home }, 'refused'],
      [`postgres://postgres@/postgres?host=${folder}&port=${port}&sslmode=require`, {}, 'plain'],
    ])
      expect([await ours(url, env), psql(url, env)]).toEqual([outcome, outcome]);
  });

  // Debian's psql may be older than this setting.
  it("verifies in full against the system's authorities", async () => {
    const trusting = { SSL_CERT_FILE: join(folder, 'ours.crt') };
    expect(await ours(urlOf('postgres', 'sslrootcert=system'), trusting)).toBe('encrypted');
    expect(await ours(urlOf('postgres', 'sslrootcert=system', '127.0.0.1'), trusting)).toBe('refused');
    expect(await ours(urlOf('postgres', 'sslrootcert=system'))).toBe('refused');
    await expect(settleTls(urlOf('postgres', 'sslrootcert=system&sslmode=require'))).rejects.toThrow(
      'needs sslmode=verify-full',
    );
  });

  it.each([
    ['sslmode=no-verify', 'encrypted'],
    ['uselibpqcompat=true&sslmode=require', 'encrypted'],
    ['ssl=true', 'refused'],
    ['ssl=0', 'plain'],
    ['sslrootcert=ours.crt', 'encrypted'],
    ['sslrootcert=other.crt', 'refused'],
  ])("keeps the driver's own meaning of %s", async (query, outcome) => {
    expect(await ours(urlOf('postgres', query))).toBe(outcome);
  });

  it('says what to do when it cannot connect as asked', async () => {
    const start = (DATABASE_URL) => withQueues({ DATABASE_URL }, async () => {});
    await expect(start(urlOf('secure', 'sslmode=verify-full'))).rejects.toThrow('Set sslrootcert');
    await expect(
      start(urlOf('secure', 'sslmode=verify-full&sslrootcert=ours.crt', '127.0.0.1')),
    ).rejects.toThrow('Use the host name');
    await expect(start(urlOf('secure', 'sslmode=require&sslrootcert=lost.crt'))).rejects.toThrow('lost.crt');
    await expect(start(`${TEST_DATABASE_URL}?sslmode=require`)).rejects.toThrow('Turn ssl on');
  });

  it('plays a match where every connection must be encrypted, and warns in JSON that nothing is verified', async () => {
    const lines = await serveAMatch(
      { DATABASE_URL: urlOf('secure', 'sslmode=require'), HOME: folder },
      postgres.url,
    );
    expect(lines.filter(({ level }) => level === 'error')).toEqual([]);
    expect(lines).toContainEqual(
      expect.objectContaining({ level: 'warn', msg: expect.stringContaining('use verify-full') }),
    );
  });
});
