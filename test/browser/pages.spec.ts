import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { LIMITS } from '@nertz/protocol';
import { eventually, useServer } from '../e2e/server.js';
import {
  button,
  describeInBrowser,
  expectAccessible,
  INSECURE_HOST,
  PHONE,
  playerIn,
  useBrowser,
} from './browser.js';

const PUBLIC_URL = 'http://cards.example';
const server = useServer({ NERTZ_PUBLIC_URL: PUBLIC_URL });

describe('serving the client', () => {
  const open = (path) => server.http.get(path).set('Accept', 'text/html,*/*');
  const assetsIn = (text) =>
    [...text.matchAll(/(?:\/assets|url\(\.)\/([\w.-]+)/g)].map(([, name]) => `/assets/${name}`);

  it.each(['/', '/m/some-id', '/j/ABC123', '/account'])('answers %s with the page', async (path) => {
    const { text } = await open(path)
      .expect(200)
      .expect('Content-Type', /html/)
      .expect('Cache-Control', 'no-cache');
    expect(text).toContain('<div id="root">');
  });

  it.each(['/t/ABC123', '/leagues/some-id?name=Winter'])('answers %s to a link preview too', async (path) => {
    expect((await server.http.get(path).expect(200)).text).toContain('<div id="root">');
  });

  it.each(['/v1/nothing', '/healthz/nothing', '/assets/gone.js', '/assets/..%2f..%2f..%2fpackage.json'])(
    'leaves %s a problem, even for a browser',
    async (path) => {
      expect((await open(path)).headers['content-type']).toMatch(/problem\+json/);
    },
  );

  it('leaves other paths and methods to the API', async () => {
    expect((await server.http.get('/nothing').expect(404)).body.code).toBe('not_found');
    expect((await server.http.post('/').expect(404)).body.code).toBe('not_found');
    expect((await open('/docs').expect(200)).text).toContain('nertz API');
  });

  it('sends assets compressed as the caller allows, to be kept for good', async () => {
    const page = await open('/');
    await open('/').set('If-None-Match', page.headers.etag).expect(304);
    const style = assetsIn(page.text).find((path) => path.endsWith('.css'));
    const get = (accepted) =>
      server.http
        .get(style)
        .set('Accept-Encoding', accepted)
        .expect('Content-Type', /css/)
        .expect('Cache-Control', /immutable/);
    const [plain, gzip, brotli] = [await get('identity'), await get('gzip, br;q=0'), await get('gzip, br')];
    expect([plain, gzip, brotli].map(({ headers }) => headers['content-encoding'])).toEqual([
      undefined,
      'gzip',
      'br',
    ]);
    expect([gzip.text, brotli.text]).toEqual([plain.text, plain.text]);
  });

  it('keeps the first load under 200 KB gzipped', async () => {
    const sizes = new Map();
    const weigh = async (path) => {
      const content = Buffer.from(await (await fetch(server.url + path)).arrayBuffer());
      sizes.set(path, gzipSync(content).length);
      // The page names every script that it needs at once; a script names only those that load on demand.
      if (!path.endsWith('.js')) for (const asset of assetsIn(content.toString())) await weigh(asset);
    };
    await weigh('/');
    await weigh('/icon.svg');
    await weigh('/manifest.webmanifest');
    expect([...sizes.keys()].join()).toMatch(/\.js.*\.css.*\.woff2/);
    const total = [...sizes.values()].reduce((sum, size) => sum + size);
    if (process.env.NERTZ_PRINT_SIZE) console.log(`The first load is ${total} bytes gzipped.`, sizes);
    expect(total).toBeLessThan(200_000);
  });

  it('tells its version and its public address', async () => {
    const { body } = await server.http.get('/v1/server').expect(200);
    expect(body).toMatchObject({ version: expect.stringMatching(/^\d+\.\d+\.\d+/), publicUrl: PUBLIC_URL });
  });
});

describeInBrowser('the pages in a browser', () => {
  const browser = useBrowser();
  const linkIn = async (page, label) => {
    const link = await page.getByLabel(label, { exact: true }).inputValue();
    expect(link.startsWith(`${PUBLIC_URL}/`)).toBe(true);
    return link.replace(PUBLIC_URL, server.url);
  };

  it('brings two browsers to one table through an invite, and a third to watch', async () => {
    const host = await browser.open();
    await host.goto(server.url.replace('127.0.0.1', INSECURE_HOST));
    await expectAccessible(host);
    await button(host, 'Open a table').click();
    const invite = await linkIn(host, 'Invite link');
    await button(host, 'Copy').click();
    await button(host, 'Copied').waitFor();
    await host.getByLabel('List this table').click();
    await host.getByLabel('Seat 4', { exact: true }).selectOption('easy');

    const guest = await browser.open({ ...PHONE, colorScheme: 'dark' });
    await guest.goto(invite);
    const name = '<img src=x> & "Zoë"';
    await guest.getByLabel('Your name').fill(name);
    await button(guest, 'Save').tap();
    await host.getByLabel('Seat 2', { exact: true }).filter({ hasText: name }).waitFor();
    await button(guest, 'Sit here').tap();
    await host.getByLabel('Seat 3', { exact: true }).filter({ hasText: name }).waitFor();
    await button(guest, 'I’m ready').tap();
    await host.getByText('Ready', { exact: true }).waitFor();
    await expectAccessible(host);
    await expectAccessible(guest);

    await button(host, 'Start now').click();
    await button(guest, 'Stock').tap();
    await host.locator('.rival', { hasText: name }).getByText('Stock: 32 cards').waitFor();
    // The table is full now, so this works only for someone who sits there.
    browser.tolerate(/status of 40[49]/);
    await guest.goto(invite);
    await guest.getByRole('group', { name: 'Waste, 3 cards' }).waitFor({ state: 'attached' });

    const watcher = await browser.open();
    await watcher.goto(server.url);
    await watcher.getByRole('link', { name: /^Watch/ }).click();
    await button(watcher, `Follow ${name}`).click();
    await watcher.locator('.rail', { hasText: name }).waitFor();
    expect(await button(watcher, 'Stock').count()).toBe(0);

    await button(host, 'Menu').click();
    await expectAccessible(host);
    await button(host, 'Pause').click();
    await guest.getByText('The host has paused the match.').waitFor();
    await host.getByText('You have paused the match.').waitFor();
    await button(host, 'Resume').click();
    await guest.getByRole('timer').or(button(guest, 'Stock')).waitFor();

    await button(host, 'Menu').click();
    await button(host, 'End').click();
    await button(host, 'End the match').click();
    await guest.getByText('Ended early · hand 1 was not scored').waitFor();
    const otherTab = await guest.context().newPage();
    await otherTab.goto(guest.url());
    for (const tab of [otherTab, guest]) await tab.getByRole('region', { name: 'Score sheet' }).waitFor();
  });

  it('carries an identity by a sign-in link, and asks before replacing another', async () => {
    const [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
    const first = await browser.open({ player: ada, colorScheme: 'dark' });
    await first.goto(`${server.url}/account`);
    await button(first, 'Show my sign-in link').click();
    const link = await linkIn(first, 'Sign-in link');
    expect(new URL(link).hash).toBe(`#${ada.token}`);
    await button(first, 'Rules').click();
    await expectAccessible(first);

    const fresh = await browser.open();
    await fresh.goto(link);
    await fresh.getByRole('link', { name: 'Ada', exact: true }).waitFor();
    expect(fresh.url()).not.toContain(ada.token);

    const taken = await browser.open({ player: grace });
    await taken.goto(link);
    await taken.getByRole('heading', { name: 'Switch to Ada?' }).waitFor();
    expect((await playerIn(taken)).token).toBe(grace.token);
    await button(taken, 'Switch').click();
    await eventually(async () => expect((await playerIn(taken)).token).toBe(ada.token));
  });

  it('offers to try again when the code of a page does not arrive, and reloads only once it can', async () => {
    browser.tolerate(/ERR_INTERNET_DISCONNECTED|MissingCode|dynamically imported/);
    const page = await browser.open();
    await page.goto(server.url);
    await page.context().setOffline(true);
    await page.getByRole('link', { name: 'Leaderboard' }).click();
    await page.getByRole('heading', { name: 'This page did not load' }).waitFor();
    await page.goBack();
    await button(page, 'Open a table').waitFor();
    await page.goForward();
    await button(page, 'Try again').click();
    expect(await page.getByRole('status').textContent()).toContain('The server cannot be reached');
    await page.context().setOffline(false);
    await button(page, 'Try again').click();
    await page.getByRole('table', { name: 'House bots' }).waitFor();
  });

  it('fits a 320 px screen, also with the widest name', async () => {
    browser.tolerate(/status of 401/);
    const [wide, other] = [
      await server.signUp('W'.repeat(LIMITS.nameLength)),
      await server.signUp('M'.repeat(LIMITS.nameLength)),
    ];
    const page = await browser.open({ player: wide, viewport: { width: 320, height: 568 } });
    const expectFit = async (heading) => {
      await page.getByRole('heading', { name: heading }).waitFor();
      const overflows = await page.evaluate(() =>
        [...document.querySelectorAll('html, nav, .panel')]
          .filter((box) => box.scrollWidth > box.clientWidth)
          .map(({ tagName }) => tagName),
      );
      expect([heading, overflows]).toEqual([heading, []]);
    };
    await page.goto(`${server.url}/account`);
    await button(page, 'Show my sign-in link').click();
    await button(page, 'Replace the link').waitFor();
    await expectFit('Settings');
    await page.goto(`${server.url}/sign-in#${other.token}`);
    await expectFit('Switch to');
    await server.as(wide).post('/v1/players/me/token').expect(200);
    await page.goto(`${server.url}/nowhere`);
    await expectFit('You have been signed out');
    await button(page, 'Close').click();
    await expectFit('No such page');
  });

  it('explains a dead link, and deals for a newcomer with no question', async () => {
    browser.tolerate(/status of 40[14]/);
    const page = await browser.open();
    for (const [path, title] of [
      ['/sign-in#nz_wrong', 'This sign-in link does not work'],
      ['/j/NOSUCH', 'This invite did not work'],
      ['/m/nothing', 'This table cannot be opened'],
    ]) {
      await page.goto(server.url + path);
      await page.getByRole('heading', { name: title }).waitFor();
    }
    await page.getByRole('link', { name: 'First page', exact: true }).click();
    await page.getByRole('radio', { name: '7' }).check();
    await page.getByLabel('Hints').check();
    await button(page, 'Play').click();
    await page.locator('.hint').waitFor();
    expect(await page.locator('.rival').count()).toBe(7);
  });
});
