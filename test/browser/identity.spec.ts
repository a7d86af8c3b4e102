import { expect, it } from '@jest/globals';
import { eventually, useServer } from '../e2e/server.js';
import { button, describeInBrowser, expectAccessible, playerIn, useBrowser } from './browser.js';

const signedInAs = (page, name: string) => page.getByRole('link', { name, exact: true }).waitFor();
const signedOutDialog = (page) => page.getByRole('dialog', { name: 'You have been signed out' });

async function paste(within, link: string) {
  await within.getByLabel('Paste your sign-in link').fill(link);
  await button(within, 'Sign in').click();
}

describeInBrowser('identity in a browser', () => {
  const server = useServer();
  const browser = useBrowser();
  const linkOf = ({ token }) => `${server.url}/sign-in#${token}`;
  const replaceToken = async (player) =>
    (await server.as(player).post('/v1/players/me/token').expect(200)).body;

  /** A page that has checked its player already, so that only the test's own action finds a change. */
  async function openAs(player, path: string) {
    const page = await browser.open({ player });
    await Promise.all([page.waitForResponse('**/v1/players/me'), page.goto(server.url + path)]);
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
    browser.tolerate(/status of 401/);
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
});
