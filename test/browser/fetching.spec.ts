import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { useArchive } from '../e2e/analytics-archive.js';
import { useServer } from '../e2e/server.js';
import { button, describeInBrowser, useBrowser } from './browser.js';

const BUSY = {
  status: 503,
  contentType: 'application/problem+json',
  json: { status: 503, code: 'unavailable', detail: 'Come back later.' },
};

const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const matchRows = (page: Page) => page.getByRole('region', { name: 'Matches' }).getByRole('listitem');

describeInBrowser('fetching in the browser', () => {
  const server = useServer();
  const archive = useArchive(server);
  const browser = useBrowser();
  let ada, match;

  beforeAll(async () => {
    ada = await server.signUp('Ada');
    for (let day = 10; day <= 20; day++) {
      match = await archive.add([ada, 'easy'], `2026-03-${day}`, {
        rules: { maxHands: 1, nertzPileSize: 3 },
      });
    }
    await archive.release();
  });

  it('asks only for the next page, whatever the focus and the network do', async () => {
    const page = await browser.open({ player: ada });
    await page.goto(`${server.url}/players/me`);
    await matchRows(page).nth(9).waitFor();
    await page.getByText('Over the last 11 hands').waitFor();
    const asked = [];
    page.on(
      'request',
      (request) => /\/v1\/(?!players\/me$)/.test(request.url()) && asked.push(request.url()),
    );
    await page.evaluate(() => {
      for (const type of ['visibilitychange', 'focus', 'offline', 'online', 'offline']) {
        document.dispatchEvent(new Event(type, { bubbles: true }));
      }
    });
    await button(page, 'Show more').click();
    await matchRows(page).nth(10).waitFor();
    expect(await button(page, 'Show more').count()).toBe(0);
    expect(asked).toEqual([expect.stringMatching(/\/v1\/matches\?.*cursor=/)]);
  });

  it('shows nothing that an earlier visit to a page fetched', async () => {
    const page = await browser.open({ player: ada });
    await page.goto(`${server.url}/players/me`);
    await matchRows(page).first().waitFor();
    await link(page, 'Leaderboard').click();
    await page.getByRole('table', { name: 'House bots' }).waitFor();
    await page.route('**/v1/players/**', () => {});
    await Promise.all([page.waitForRequest('**/v1/players/**'), link(page, 'Profile').click()]);
    expect(await page.getByRole('heading', { name: 'Ada' }).count()).toBe(0);
  });

  it('keeps the filters of a profile when its figures fail', async () => {
    browser.tolerate(/503/);
    const page = await browser.open({ player: ada });
    await page.route(/analytics.*seats=8/, (route) => route.fulfill(BUSY));
    await page.goto(`${server.url}/players/me`);
    await page.getByLabel('Table', { exact: true }).selectOption({ label: '8 seats' });
    expect(await page.getByRole('alert').textContent()).toBe('Come back later.');
    await page.getByLabel('Table', { exact: true }).selectOption({ label: '2 seats' });
    await page.getByText('Win rate').first().waitFor();
  });

  it('offers to try again wherever a study page’s data fails', async () => {
    browser.tolerate(/503/);
    const page = await browser.open({ player: ada });
    const [profile, played] = [`/players/${ada.id}`, `/m/${match.id}`];
    for (const [path, failing, shown] of [
      [profile, /\/ratings/, 'Playing since'],
      [profile, /groupBy=day/, 'Head to head'],
      [profile, /\/v1\/matches/, 'Against Easy'],
      ['/leaderboard', /\/v1\/leaderboard/, 'House bots'],
      [`${played}/report`, /\/v1\/matches/, 'Report on hand 1'],
      [`${played}/replay`, /\/v1\/.*\/replay/, 'Link to this moment'],
    ] as const) {
      await page.route(failing, (route) => route.fulfill(BUSY), { times: 1 });
      await page.goto(server.url + path);
      await button(page, 'Try again').click();
      await page.getByText(shown).first().waitFor();
      expect(await page.getByRole('alert').count()).toBe(0);
    }
    await page.route(/\/analysis/, (route) => route.fulfill(BUSY), { times: 1 });
    await page.reload();
    await button(page, 'Try again').click();
    await page.getByText('key moments could not be fetched').waitFor({ state: 'detached' });
  });

  it('polls for a report, and after a failure goes on when asked to', async () => {
    browser.tolerate(/503/);
    const page = await browser.open({ player: ada });
    const answers = [{ status: 202, json: { hands: 1, handsBuilt: 0 } }, BUSY];
    await page.route(/\/analysis/, (route) =>
      answers.length > 0 ? route.fulfill(answers.shift()) : route.continue(),
    );
    await page.goto(`${server.url}/m/${match.id}/report`);
    expect(await page.getByRole('alert').textContent()).toBe('Come back later.');
    await button(page, 'Try again').click();
    await page.getByRole('region', { name: 'Measures' }).waitFor();
  });
});
