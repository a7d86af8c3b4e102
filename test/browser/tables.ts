import { afterEach, expect } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { eventually, useServer } from '../e2e/server.js';
import { button, PHONE, useBrowser } from './browser.js';
import { Line } from './line.js';

export const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
/** Every seat holds AH 2H 6D in the Nertz pile, and 7S on the last work pile. */
export const SHORT_DEAL = {
  seed: 'moves-46133',
  rules: { nertzPileSize: 3, sameDeal: true, countdownMs: 0, maxLagMs: 0, standIn: 'none' },
};
export const IDLE_BOT = { kind: 'bot', level: 'easy', paceMs: 60_000, nertzPileSize: 20 };

export const heading = (page, name) => page.getByRole('heading', { name, exact: true });
export const sheet = (page) => page.getByRole('region', { name: 'Score sheet' });

/** Tries the Nertz card, says that it is stuck, and goes on from each score sheet, until the match is over. */
export const playOn = (page) =>
  page.evaluate(async () => {
    while (document.querySelector('.sheet.final') === null) {
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'q', bubbles: true }));
      document
        .querySelector('.stuck-button[aria-pressed="false"]:enabled, .sheet:not(.final) .primary')
        ?.click();
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
  });

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2, width, height };
}

export async function carry(page, card, { x, y }) {
  const from = await centreOf(button(page, card));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 3 });
}

/** A server and a browser for a file's tests, and the ways to seat players there. */
export function useTables(env = {}) {
  const server = useServer(env);
  const browser = useBrowser();
  const tables = [];
  afterEach(() => tables.splice(0).forEach((table) => table.close()));
  const api = ({ token }) => new NertzClient({ url: server.url, token });

  async function join(player, id) {
    const table = await api(player).join(id);
    tables.push(table);
    return table;
  }

  async function visit(player, path, device = {}) {
    const page = await browser.open({ player, ...device });
    await page.goto(server.url + path);
    return page;
  }

  /** Grace hosts Ada, and the first hand is in play. */
  async function start(settings) {
    const [grace, ada] = [await server.signUp('Grace'), await server.signUp('Ada')];
    const seats = [{ kind: 'me' }, { kind: 'player', playerId: ada.id }];
    const { id } = await server.createMatch(grace, { seats, ...settings });
    const [graces, adas] = [await join(grace, id), await join(ada, id)];
    await Promise.all([graces, adas].map((table) => table.send({ type: 'ready' })));
    for (const table of [graces, adas]) await table.until(({ status }) => status === 'playing');
    await adas.send({ type: 'turn' });
    return { id, grace, ada, graces, adas };
  }

  async function winHand(table) {
    for (const card of ['AH', '2H']) await table.send({ type: 'play', card });
    await table.send({ type: 'move', card: '6D', pile: 3 });
    await table.send({ type: 'call' });
    await table.until(({ result }) => result !== null);
  }

  /**
   * The player at seat 0, and Ada, who moves only when the test has her. With the usual seed both hold, from the
   * top, AH 2H 6D in the Nertz pile, and the work piles 4C, 8H, 5H and 7S; the stock shows 6S first.
   * A `solo` player has a house bot in her place, which is too slow to matter.
   */
  async function deal({
    device = {},
    seed = SHORT_DEAL.seed,
    rules = {},
    solo = false,
    prepare = async (_page) => {},
  } = {}) {
    const [player, ada] = [await server.signUp('Grace'), await server.signUp('Ada')];
    const { id } = await server.createMatch(player, {
      seed,
      rules: { ...SHORT_DEAL.rules, ...rules },
      seats: [{ kind: 'me' }, solo ? IDLE_BOT : { kind: 'player', playerId: ada.id }],
    });
    const rival = await join(ada, id);
    if (!solo) await rival.send({ type: 'ready' });
    const page = await browser.open({ player, ...device });
    const line = await Line.of(page);
    await prepare(page);
    await page.goto(`${server.url}/m/${id}`);
    await button(page, 'I’m ready').click();
    await button(page, 'Stock').waitFor();
    await rival.until(({ status }) => status === 'playing');
    return { id, page, line, rival, player, ada };
  }

  const viewOf = async (id) => (await server.http.get(`/v1/matches/${id}/view`).expect(200)).body;
  const expectSeat = (id, layout) =>
    eventually(async () => expect((await viewOf(id)).seats[0]).toMatchObject(layout));

  return { server, browser, api, join, visit, start, winHand, deal, viewOf, expectSeat };
}
