import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it } from '@jest/globals';
import { useArchive } from '../e2e/analytics-archive.js';
import { runNertz } from '../e2e/process.js';
import { eventually } from '../e2e/server.js';
import { button, describeInBrowser, expectAccessible, INSECURE_HOST, playerIn } from './browser.js';
import { heading, sheet, useTables } from './tables.js';

const CODE = 'purple-otter';

const tokensInCookie = async (page) => (await page.context().cookies()).map(({ value }) => value);
const expectCookie = (page, ...players) =>
  eventually(async () => expect(await tokensInCookie(page)).toEqual(players.map(({ token }) => token)));

async function clearStorage(page) {
  await page.evaluate(() => localStorage.clear());
  await page.reload();
}

async function enterCode(page, code: string) {
  await page.getByLabel('Sign-up code').fill(code);
  await button(page, 'Continue').click();
}

const signedInAs = (page, name: string) => page.getByRole('link', { name, exact: true }).waitFor();
const signedOutDialog = (page) => page.getByRole('dialog', { name: 'You have been signed out' });

async function paste(within, link: string) {
  await within.getByLabel('Paste your sign-in link').fill(link);
  await button(within, 'Sign in').click();
}

describeInBrowser('identity in a browser', () => {
  const { server, browser, deal, expectSeat } = useTables({ NERTZ_SIGN_UP_CODE: CODE });
  const archive = useArchive(server);
  const linkOf = ({ token }) => `${server.url}/sign-in#${token}`;
  const replaceToken = async (player) =>
    (await server.as(player).post('/v1/players/me/token').expect(200)).body;

  /** A page that has checked its player already, so that only the test's own action finds a change. */
  async function openAs(player, path: string) {
    const page = await browser.open({ player });
    await Promise.all([page.waitForResponse('**/v1/players/me'), page.goto(server.url + path)]);
    return page;
  }

  /** Unlike a page that is opened with a `player`, it does not get its storage back at each load. */
  async function signedIn(player, site = server.url) {
    const page = await browser.open();
    await page.goto(`${site}/sign-in#${player.token}`);
    await signedInAs(page, player.name);
    await expectCookie(page, player);
    return page;
  }

  it('says that a rename found the token replaced, and finishes it with the new link', async () => {
    browser.tolerate(/status of 401/);
    const ada = await server.signUp('Ada');
    const page = await openAs(ada, '/account');
    await page.getByLabel('Your name').fill('Ada L');
    const renewed = await replaceToken(ada);
    await button(page, 'Save').click();
    await paste(signedOutDialog(page), linkOf(ada));
    await page.getByRole('alert').getByText('replaced by a newer one').waitFor();
    await expectAccessible(page);
    await paste(signedOutDialog(page), ` ${linkOf(renewed)} `);
    await signedInAs(page, 'Ada L');
    expect(await playerIn(page)).toEqual({ id: ada.id, name: 'Ada L', token: renewed.token });
  });

  it('makes a new guest of someone who was signed out only when they say so, also after a reload', async () => {
    browser.tolerate(/status of 40[13]/);
    const ada = await server.signUp('Ada');
    await replaceToken(ada);
    const page = await browser.open({ player: ada });
    await page.goto(server.url);
    await button(signedOutDialog(page), 'Close').click();
    await page.reload();
    await button(page, 'Open a table').click();
    await button(signedOutDialog(page), 'Close').click();
    await page.getByRole('alert').getByText('You have been signed out').waitFor();
    expect(await playerIn(page)).toBeNull();
    await button(page, 'Open a table').click();
    await button(page, 'Go on as a new guest').click();
    await enterCode(page, CODE);
    await page.getByLabel('Invite link', { exact: true }).waitFor();
    expect((await playerIn(page)).id).not.toBe(ada.id);
  });

  it("says so when a host's action finds the token replaced, and seats them again with the new link", async () => {
    browser.tolerate(/status of 401/);
    const ada = await server.signUp('Ada');
    const { id } = await server.createMatch(ada, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    const page = await openAs(ada, `/m/${id}`);
    await page.getByLabel('Invite link', { exact: true }).waitFor();
    const renewed = await replaceToken(ada);
    await page.getByLabel('List this table').click();
    expect(await signedOutDialog(page).textContent()).toContain('played as Ada');
    await page.getByText('You are watching.').waitFor();
    await paste(signedOutDialog(page), linkOf(renewed));
    await button(page, 'I’m ready').waitFor();
  });

  it('takes a second link in the same tab, and keeps trying it while offline and after a reload', async () => {
    browser.tolerate(/status of 401|ERR_FAILED/);
    const ada = await server.signUp('Ada');
    const page = await browser.open();
    await page.goto(linkOf({ token: 'nz_wrong' }));
    await page.getByRole('heading', { name: 'This sign-in link does not work' }).waitFor();
    await page.route('**/v1/players/me', (route) => route.abort());
    await page.goto(linkOf(ada));
    await page.getByRole('heading', { name: 'Waiting for the server' }).waitFor();
    expect(page.url()).not.toContain(ada.token);
    await page.reload();
    await page.getByRole('heading', { name: 'Waiting for the server' }).waitFor();
    await page.unrouteAll();
    await signedInAs(page, 'Ada');
  });

  it('takes a pasted link or token in Settings, and asks before replacing another player', async () => {
    const [ada, grace] = [await server.signUp('Ada'), await server.signUp('Grace')];
    const page = await browser.open();
    await page.goto(`${server.url}/account`);
    await paste(page, linkOf(ada));
    await page.getByRole('link', { name: 'Ada', exact: true }).click();
    await paste(page, grace.token);
    await button(page, 'Switch').click();
    await eventually(async () => expect(await playerIn(page)).toMatchObject({ id: grace.id }));
  });

  it('follows a rename in another browser, on coming back, on the next page and on a reload', async () => {
    const ada = await server.signUp('Ada');
    const page = await openAs(ada, '/account');
    const ways = {
      Focused: () => page.evaluate(() => dispatchEvent(new Event('focus'))),
      Moved: () => page.getByRole('link', { name: 'Leaderboard' }).click(),
      Reloaded: () => page.reload(),
    };
    for (const [name, comeBack] of Object.entries(ways)) {
      await server.as(ada).patch('/v1/players/me').send({ name }).expect(200);
      await comeBack();
      await signedInAs(page, name);
    }
    expect(await playerIn(page)).toEqual({ id: ada.id, name: 'Reloaded', token: ada.token });
  });

  it('gives a player the cookie on a visit, and brings them back from it until their token dies', async () => {
    const ada = await server.signUp('Ada');
    const page = await browser.open();
    await page.goto(`${server.url}/licenses.txt`);
    await page.evaluate((saved) => (localStorage['nertz.player'] = saved), JSON.stringify(ada));
    await page.goto(server.url);
    await expectCookie(page, ada);
    await clearStorage(page);
    await signedInAs(page, 'Ada');
    expect(await playerIn(page)).toMatchObject({ id: ada.id, token: ada.token });

    browser.tolerate(/status of 401/);
    await page.goto(`${server.url}/licenses.txt`);
    await replaceToken(ada);
    await page.evaluate(() => localStorage.clear());
    await page.goto(server.url);
    await signedOutDialog(page).waitFor();
    await expectCookie(page);
  });

  // Browsers send Sec-Fetch-Site to loopback, and not to a plain host name.
  it.each(['127.0.0.1', INSECURE_HOST])(
    'keeps the cookie from a page on another port of %s',
    async (host) => {
      const [ada, eve] = [await server.signUp('Ada'), await server.signUp('Eve')];
      const site = server.url.replace('127.0.0.1', host);
      const page = await signedIn(ada, site);
      const neighbour = createServer((_request, response) => response.end('Hello')).listen(0, '127.0.0.1');
      await once(neighbour.unref(), 'listening');
      await page.goto(`http://${host}:${neighbour.address().port}/v1/session`);
      browser.tolerate(/CORS|ERR_FAILED|ERR_BLOCKED|status of 40[345]/);
      const seen = await page.evaluate(
        async ([url, token]) => {
          const ask = (options) =>
            fetch(url, { credentials: 'include', ...options }).then(
              (answer) => answer.text(),
              () => '',
            );
          document.cookie = `nertz=${token}; Path=/v1/session`;
          return [
            document.cookie,
            await ask({}),
            await ask({ mode: 'no-cors' }),
            await ask({ method: 'PUT', headers: { authorization: `Bearer ${token}` } }),
            await ask({ method: 'DELETE' }),
          ];
        },
        [`${site}/v1/session`, eve.token],
      );
      neighbour.close();
      expect(seen.join('')).toBe('');
      expect(await tokensInCookie(page)).toEqual([ada.token]);
    },
  );

  it('asks a newcomer for the sign-up code, takes it from a link, and signs out', async () => {
    browser.tolerate(/status of 403/);
    const seats = [{ kind: 'me' }, { kind: 'open' }, { kind: 'open' }];
    const { code } = await server.createMatch(await server.signUp(), { seats });
    const page = await browser.open();
    await page.goto(`${server.url}/j/${code}`);
    await enterCode(page, 'purple stoat');
    await page.getByRole('alert').getByText('not this server’s sign-up code').waitFor();
    await expectAccessible(page);
    await button(page, 'Close').click();
    await button(page, 'Try again').click();
    await enterCode(page, ' Purple Otter');
    await button(page, 'I’m ready').waitFor();
    const first = await playerIn(page);
    await expectCookie(page, first);

    await page.getByRole('link', { name: first.name, exact: true }).click();
    await button(page, 'Sign out').click();
    await button(page.getByRole('dialog'), 'Sign out').click();
    await signedInAs(page, 'Guest');
    await expectCookie(page);
    await page.goto(`${server.url}/j/${code}#code=${CODE}`);
    await button(page, 'I’m ready').waitFor();
    expect(page.url()).not.toContain(CODE);
    expect((await playerIn(page)).id).not.toBe(first.id);
  });

  it('plays on in every tab of the browser that replaces the link, however late the answer, and signs out another', async () => {
    browser.tolerate(/status of 401/);
    const { id, page: table, player } = await deal();
    const other = await openAs(player, '/leaderboard');
    const settings = await table.context().newPage();
    await settings.route('**/me/token', async (route) => {
      const response = await route.fetch();
      await heading(table, 'The table closed').waitFor();
      await route.fulfill({ response });
    });
    await settings.goto(`${server.url}/account`);
    await button(settings, 'Show my sign-in link').click();
    await button(settings, 'Replace the link').click();
    await signedOutDialog(other).waitFor();
    const renewed = await eventually(async () => {
      const saved = await playerIn(table);
      expect(saved.token).not.toBe(player.token);
      return saved;
    });
    await button(table, 'Stock').click();
    await expectSeat(id, { waste: { count: 3 } });
    await expectCookie(table, renewed);

    await replaceToken(renewed);
    await signedOutDialog(table).waitFor();
    await expectCookie(table);
  });

  it('loses no player to a lost answer: of replacing the link, or of the cookie as another link opens', async () => {
    browser.tolerate(/status of 401|ERR_FAILED/);
    const [ada, bo] = [await server.signUp('Ada'), await server.signUp('Bo')];
    const page = await signedIn(ada);
    await page.route('**/me/token', (route) => route.fetch().then(() => route.abort()));
    await page.goto(`${server.url}/account`);
    await button(page, 'Show my sign-in link').click();
    await button(page, 'Replace the link').click();
    await eventually(async () => expect((await playerIn(page)).token).not.toBe(ada.token));
    const renewed = await playerIn(page);
    expect((await server.as(renewed).get('/v1/players/me')).body.id).toBe(ada.id);
    await expectCookie(page, renewed);

    await page.goto(`${server.url}/licenses.txt`);
    await page.evaluate(() => localStorage.clear());
    await page.route('**/v1/session', (route) => route.abort(), { times: 1 });
    await page.goto(linkOf(bo));
    await heading(page, 'Switch to Bo?').waitFor();
  });

  it('tells a banned player so, makes no guest of them, and lets them back when the ban is lifted', async () => {
    browser.tolerate(/status of 403/);
    const ada = await server.signUp('Ada');
    const page = await signedIn(ada);
    const admin = async (verb) =>
      expect(await runNertz(['admin', verb, ada.id], server.backend.env)).toMatchObject({ code: 0 });
    const notice = page.getByRole('dialog', { name: 'You have been banned' });
    await admin('ban');
    await notice.waitFor();
    await clearStorage(page);
    await button(notice, 'OK').click();
    await button(page, 'Play').click();
    await button(notice, 'OK').click();
    await page.getByRole('alert').getByText('has banned your account').waitFor();
    await admin('unban');
    await page.reload();
    await signedInAs(page, 'Ada');
  });

  it('asks once to save the link after a rated match, unlists it, downloads every match and erases the account', async () => {
    const [zed, ben] = [await server.signUp('Zed Zander'), await server.signUp('Ben')];
    const { id } = await archive.add([zed, ben], '2026-03-01', { visibility: 'public' });
    const practice = await archive.add([zed, 'easy'], '2026-03-02', { seeded: true, rules: { maxHands: 1 } });
    await archive.add([ben, 'easy'], '2026-03-03', { hostId: zed.id, rules: { maxHands: 1 } });
    await archive.release();
    const page = await signedIn(zed);
    const form = page.getByRole('form', { name: 'Save your sign-in link' });
    await page.goto(`${server.url}/m/${practice.id}`);
    await sheet(page).getByText('Not rated').waitFor();
    expect(await form.count()).toBe(0);
    await page.goto(`${server.url}/m/${id}`);
    expect(await form.locator('[autocomplete=username]').inputValue()).toBe(zed.name);
    expect(await form.locator('[type=password][autocomplete=new-password]').inputValue()).toBe(linkOf(zed));
    await expectAccessible(page);
    await button(form, 'Save link').click();
    await form.waitFor({ state: 'detached' });
    await page.reload();
    await button(page, 'Unlist it').waitFor();
    expect(await form.count()).toBe(0);

    await page.getByRole('link', { name: 'Replay' }).click();
    await button(page, 'Verify').waitFor();
    await button(page, 'Unlist it').click();
    await button(page, 'Unlist').click();
    await page.getByText('This match is now unlisted.').waitFor();
    expect((await server.http.get(`/v1/matches?playerId=${zed.id}`)).body.items).toEqual([]);

    await page.goto(`${server.url}/account`);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download my matches').click(),
    ]);
    const file = await download.path();
    expect(await runNertz(['verify', file])).toMatchObject({ code: 0 });
    const tab = await page.context().newPage();
    await tab.goto(`${server.url}/replay`);
    await tab.getByLabel('Choose a file').setInputFiles(file);
    await tab.getByText('3 replays: all follow the rules').waitFor();
    await tab.goto(`${server.url}/players/me`);
    await heading(tab, zed.name).waitFor();

    browser.tolerate(/status of 401/);
    await button(page, 'Erase my account').click();
    await expectAccessible(page);
    expect(await button(page, 'Erase for good').isDisabled()).toBe(true);
    await page.getByLabel('I know that it cannot be undone').check();
    await button(page, 'Erase for good').click();
    await heading(page, 'Your account is erased').waitFor();
    await heading(tab, 'Former player').waitFor();
    expect(await tab.getByRole('button', { name: 'Challenge' }).count()).toBe(0);
    expect(await tab.getByRole('dialog').count()).toBe(0);
    expect(await tokensInCookie(page)).toEqual([]);
    const stored = await page.evaluate(() => JSON.stringify(localStorage));
    expect([zed.id, zed.name, zed.token].filter((trace) => stored.includes(trace))).toEqual([]);
  });
});
