import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { suggest } from '@nertz/bots';
import { autoplay } from '@nertz/client';
import { clockAt } from '../releases/clock.js';
import { button, describeInBrowser, expectAccessible, PHONE, playerIn } from './browser.js';
import { heading, useTables } from './tables.js';

const TODAY = '2027-03-10';
/** In each of its three hands the hints empty the first seat's Nertz pile, with no help from the bots. */
const QUICK_SEED = 'quick-29769';
/** Any quicker, and the attempt would be left unranked for its pace. */
const CARD_MS = 155;

const link = (page, name: string) => page.getByRole('link', { name, exact: true });

async function followHints({ view, seat }) {
  const move = suggest(view, seat);
  if (move?.type !== 'turn') await sleep(CARD_MS);
  return move;
}

describeInBrowser('the daily deal', () => {
  const { server, browser, api, join, visit } = useTables(clockAt(Date.parse(`${TODAY}T12:00Z`)));

  /** From the first page to the first deal. */
  async function begin(name: string, device = {}) {
    const page = await visit(await server.signUp(name), '/', device);
    await button(page, 'Play today’s deal').click();
    await heading(page, 'Hand 1 of 3').waitFor();
    return page;
  }

  /** The client library makes the moves, and the browser takes the table back for the result. */
  async function playThrough(page) {
    const table = await join(await playerIn(page), page.url().split('/').at(-1));
    await autoplay(table, followHints, { paceMs: 0 });
    await button(page, 'Play here').click();
    await link(page, 'Report').waitFor();
    expect(await button(page, 'Rematch').count()).toBe(0);
  }

  it('is played by two people, who see each other’s result, and is sealed to a third who gave up', async () => {
    await server.backend.query('INSERT INTO daily_deals VALUES ($1, $2)', [TODAY, QUICK_SEED]);
    const small = { ...PHONE, viewport: { width: 320, height: 640 }, timezoneId: 'America/New_York' };
    const [adas, bos] = await Promise.all([begin('Ada'), begin('Bo', small)]);
    const playing = Promise.all([adas, bos].map(playThrough));

    browser.tolerate(/403/);
    const quitters = await begin('Cy');
    await button(quitters, 'Menu').click();
    await button(quitters, 'Resign').click();
    await quitters.getByText('there is no second try').waitFor();
    await button(quitters, 'Resign').click();
    await quitters.getByText('You gave up, so you are not ranked.').waitFor();
    expect(await link(quitters, 'Replay').count()).toBe(0);
    await quitters.goto(`${quitters.url()}/replay`);
    await quitters.getByText('Its cards stay hidden until you have played all three hands').waitFor();

    await playing;
    const { items } = await api(await playerIn(adas)).getDaily();
    for (const { page, own, other } of [
      { page: adas, own: 'Ada', other: 'Bo' },
      { page: bos, own: 'Bo', other: 'Ada' },
    ]) {
      await link(page, 'The day’s ranks').click();
      await link(page, `Watch ${other}`).waitFor();
      const place = ['1st', '2nd'][items.find(({ name }) => name === own).rank - 1];
      await page.getByText(`You are ${place} of 2 today.`).waitFor();
      await page.getByText('1-day streak').waitFor();
      expect(await page.getByLabel('Line to share').inputValue()).toMatch(
        new RegExp(`^Nertz daily deal, 10.Mar.2027: ${place} of 2, \\S+ against the bots\\. http\\S+/daily$`),
      );
    }
    await bos.getByText('Closes on Wednesday at 19:00, your time').waitFor();
    expect(await bos.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await expectAccessible(bos);
    await link(bos, 'Day before').click();
    await bos.getByText('Nobody was ranked that day.').waitFor();

    await link(adas, 'Watch Bo').click();
    const [download] = await Promise.all([adas.waitForEvent('download'), link(adas, 'Download').click()]);
    expect(await download.failure()).toBeNull();
  });
});
