import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { LIMITS } from '../../libs/protocol/src/index.js';
import { useArchive } from '../e2e/analytics-archive.js';
import { eventually, useServer } from '../e2e/server.js';
import { button, describeInBrowser, useBrowser } from './browser.js';

const NARROWEST = { width: 320, height: 568 };
const widest = (length: number) => 'W'.repeat(length);

/** A rank is printed at this share of a small card's width. */
const RANK_SIZE = 0.7;

async function expectNoSideScroll(page: Page) {
  const overflow = await page.getByRole('main').evaluate(({ scrollWidth }) => scrollWidth - innerWidth);
  expect([page.url(), overflow]).toEqual([page.url(), 0]);
}

describeInBrowser('studying on a phone', () => {
  const server = useServer();
  const archive = useArchive(server);
  const browser = useBrowser();
  let players, match;

  beforeAll(async () => {
    players = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((number) => server.signUp(widest(LIMITS.nameLength - 1) + number)),
    );
    const plan = { title: widest(LIMITS.titleLength), rules: { maxHands: 2, nertzPileSize: 2 } };
    match = await archive.add([...players, 'easy', 'hard'], '2026-03-02', plan);
    await archive.add(players.slice(0, 2), '2026-03-03');
    await archive.release();
  });

  it('fits every page to 320 px, with eight seats and the longest names', async () => {
    const page = await browser.open({ player: players[0], viewport: NARROWEST });
    for (const [path, last] of [
      [`/m/${match.id}/report`, 'Races'],
      [`/m/${match.id}/report?hand=1`, 'Races'],
      [`/m/${match.id}/replay?seq=${match.log.length}&xray=1`, 'Not rated'],
      ['/players/me', 'Not rated'],
      ['/leaderboard', 'You are'],
    ]) {
      await page.goto(server.url + path);
      await page.getByText(last).first().waitFor();
      await page.locator('details').evaluateAll((all) => all.forEach((details) => (details.open = true)));
      await expectNoSideScroll(page);
    }
    const { text } = await server.http.get(`/v1/matches/${match.id}/replay`).expect(200);
    const file = { name: widest(80), mimeType: 'text/plain', buffer: Buffer.from(text + text) };
    await page.goto(`${server.url}/replay`);
    await page.getByLabel('Choose a file').setInputFiles(file);
    await button(page, 'Watch replay 2').waitFor();
    await expectNoSideScroll(page);
    await button(page, 'Watch replay 2').click();
    await page.getByRole('slider').waitFor();
    await expectNoSideScroll(page);
  });

  it('shows every card of the x-ray whole, large enough to read, and clear of the table', async () => {
    const { id } = await archive.add([players[5], 'easy'], '2026-03-04', { rules: { maxHands: 1 } });
    const page = await browser.open();
    await page.goto(`${server.url}/m/${id}/replay`);
    for (const [width, height] of [
      [390, 844],
      [360, 640],
      [320, 568],
      [750, 300],
    ]) {
      await page.setViewportSize({ width, height });
      await button(page, 'X-ray').click();
      await eventually(async () => {
        const tray = await page.getByRole('region', { name: 'X-ray' }).boundingBox();
        const boxesOf = (selector) =>
          page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
        const isInTray = ({ x, y, right, bottom }) =>
          x >= tray.x && y >= tray.y && right <= tray.x + tray.width && bottom <= tray.y + tray.height;
        const readable = (await boxesOf('.x-rayed')).filter(
          (card) => isInTray(card) && card.width * RANK_SIZE >= 14,
        );
        const covered = (await boxesOf('.sprite')).filter(
          ({ right, bottom }) => right > tray.x && bottom > tray.y,
        );
        expect({ width, readable: readable.length, covered }).toEqual({
          width,
          readable: 12 + 35,
          covered: [],
        });
        const key = await button(page, 'X-ray').boundingBox();
        expect(key.y + key.height).toBeLessThanOrEqual(height);
      });
      await button(page, 'X-ray').click();
    }
  });
});
