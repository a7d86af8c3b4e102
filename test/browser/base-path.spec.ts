import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { useArchive } from '../e2e/analytics-archive.js';
import { eventually, useServer } from '../e2e/server.js';
import { hasNginx, startSite } from '../docker/proxy.js';
import { button, describeInBrowser, useBrowser } from './browser.js';

const PUBLIC_URL = 'http://club.example/nertz';

describeInBrowser('the site under a path', () => {
  const server = useServer({ NERTZ_PUBLIC_URL: PUBLIC_URL });
  const archive = useArchive(server);
  const browser = useBrowser();
  let ada, match;

  beforeAll(async () => {
    ada = await server.signUp('Ada');
    match = await archive.add([ada, 'easy'], '2026-03-10', { rules: { maxHands: 1 } });
    await archive.release();
  });

  it('answers on its own port too, and says where players go', async () => {
    await server.process.prints(/Players open http:\/\/club.example\/nertz\n/);
    for (const path of ['/healthz', '/nertz/readyz', '/v1/server', '/metrics'])
      await server.http.get(path).expect(200);
    await server.http.get('/nertz/metrics').expect(404);
    const page = await browser.open();
    await page.goto(`${server.url}/leaderboard?kind=bot`);
    await page.getByRole('table', { name: 'House bots' }).waitFor();
    expect(page.url()).toBe(`${server.url}/nertz/leaderboard?kind=bot`);
  });

  (hasNginx ? describe : describe.skip).each([
    ['passes the path on', ''],
    ['takes the path off', '/'],
  ])("behind the guide's nginx lines, if it %s", (_title, slash) => {
    let proxy, site;
    beforeAll(async () => {
      const guide = await readFile(new URL('../../docs/guides/host-a-server.md', import.meta.url), 'utf8');
      const [, lines] = /```nginx\n(.*?)```/s.exec(guide);
      proxy = await startSite(lines.replace('http://127.0.0.1:3000', server.url + slash));
      site = `${proxy.url}/nertz`;
    });
    afterAll(() => proxy.stop());

    /** Whatever leaves the path gets a 404 from nginx, which fails the test. */
    async function open(url, player?) {
      const page = await browser.open({ player });
      await page.goto(url);
      return page;
    }
    const linkIn = async (page, label) =>
      (await page.getByLabel(label, { exact: true }).inputValue()).replace(PUBLIC_URL, site);

    it('plays, invites and signs in', async () => {
      const host = await open(site);
      await button(host, 'Open a table').click();
      const guest = await open(await linkIn(host, 'Invite link'));
      await button(guest, 'I’m ready').waitFor();
      expect(guest.url()).toBe(host.url());

      await guest.getByRole('link', { name: 'Nertz, first page' }).click();
      await button(guest, 'Play').click();
      await button(guest, 'Stock').waitFor();
      await guest.reload();
      await button(guest, 'Stock').waitFor();
      expect(await guest.evaluate(() => Object.keys(localStorage))).toContain('nertz.player/nertz');

      const first = await open(`${site}/account`, ada);
      await button(first, 'Show my sign-in link').click();
      const second = await open(await linkIn(first, 'Sign-in link'));
      await second.getByRole('link', { name: 'Ada', exact: true }).waitFor();
      expect(second.url()).toBe(`${site}/`);
      await eventually(async () =>
        expect(await second.context().cookies()).toMatchObject([{ path: '/nertz/v1/session' }]),
      );
      await second.evaluate(() => localStorage.clear());
      await second.reload();
      await second.getByRole('link', { name: 'Ada', exact: true }).waitFor();
    });

    it('shares a tournament', async () => {
      const organiser = await open(`${site}/tournaments`, ada);
      await organiser.getByLabel('Title').fill('Friday');
      await button(organiser, 'Create the tournament').click();
      const guest = await open(await linkIn(organiser, 'Invite link'));
      await guest.getByLabel('Your name').fill('Bo');
      await button(guest, 'Enter').click();
      await organiser.getByRole('heading', { name: '1 entrant' }).waitFor();
      expect(guest.url()).toBe(organiser.url());
    });

    it('keeps every link under the path, and serves what they name', async () => {
      const page = await open(`${site}/m/${match.id}/replay`, ada);
      await page.waitForURL(`${site}/m/${match.id}/replay?*`);
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('link', { name: 'Download' }).click(),
      ]);
      expect(JSON.parse(await readFile(await download.path(), 'utf8')).match.id).toBe(match.id);
      await page.getByRole('link', { name: 'Report', exact: true }).click();
      await page.getByRole('region', { name: 'Measures' }).waitFor();
      const links = await page.locator('a').evaluateAll((all) => all.map(({ href }) => href));
      expect(links.filter((href) => !href.startsWith(`${site}/`))).toEqual([]);
      expect(await page.evaluate(async () => (await document.fonts.load('1em Outfit')).length)).toBe(1);
      await page.getByRole('link', { name: 'Licences' }).click();
      await page.getByText('Outfit (OFL-1.1)').waitFor();
    });

    it('has a manifest that opens the site by itself, with icons of the sizes that it states', async () => {
      const page = await open(`${site}/players/me`);
      const { errors, manifest } = await (
        await page.context().newCDPSession(page)
      ).send('Page.getAppManifest');
      expect(errors).toEqual([]);
      expect(manifest).toMatchObject({
        name: 'Nertz',
        startUrl: `${site}/`,
        scope: `${site}/`,
        display: 'kStandalone',
      });
      const apple = await page.locator('[rel=apple-touch-icon]').evaluate(({ href }) => href);
      const icons = [...manifest.icons, { url: apple, sizes: '180x180' }];
      expect(icons.map(({ sizes }) => sizes)).toEqual(['192x192', '512x512', '512x512', '180x180']);
      for (const { url, sizes } of icons) {
        const png = Buffer.from(await (await fetch(url)).arrayBuffer());
        expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
      }
    });

    it('tries a route from the API reference', async () => {
      const page = await open(`${site}/docs/`);
      await page.getByText("The server's version").click();
      await button(page, 'Try it out').click();
      const [response] = await Promise.all([
        page.waitForResponse(/v1\/server$/),
        button(page, 'Execute').click(),
      ]);
      expect([response.url(), response.status()]).toEqual([`${site}/v1/server`, 200]);
    });
  });
});
