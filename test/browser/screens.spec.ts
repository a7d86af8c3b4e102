import { expect, it } from '@jest/globals';
import { eventually } from '../e2e/server.js';
import { button, describeInBrowser, PHONE } from './browser.js';
import { crowded } from './crowded.js';
import { carry, centreOf, IDLE_BOT, SHORT_DEAL, useTables } from './tables.js';

const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };

/** What reaches past a side of the screen, or scrolls sideways within it. */
const tooWide = (page) =>
  page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll('dialog, .panel, .banner, .lesson-bar')]
      .filter(
        (node) =>
          node.scrollWidth > Math.min(node.clientWidth, 320) || node.getBoundingClientRect().right > 320,
      )
      .map((node) => node.className || node.tagName),
  );

describeInBrowser('the table on any screen', () => {
  const { server, deal, join, visit, winHand, expectSeat } = useTables();

  it.each([false, true])(
    'fits eight seats, long piles and 32 foundations, left-handed: %s',
    async (leftHanded) => {
      const prepare = (page) =>
        page.addInitScript(
          (saved) => (localStorage['nertz.preferences'] = saved),
          JSON.stringify({ leftHanded }),
        );
      const { page, line } = await deal({ rules: { workPiles: 6 }, prepare });
      line.stage = (view) => crowded({ ...view, seats: [view.seats[0], ...Array(7).fill(view.seats[1])] });
      await page.reload();
      await button(page, 'Stock').waitFor();
      expect(await page.getByRole('button', { name: /^Foundation at/ }).count()).toBe(32);
      for (const [width, height] of [
        [390, 844],
        [844, 390],
        [1920, 1080],
      ]) {
        await page.setViewportSize({ width, height });
        await eventually(async () => {
          const measured = await page.evaluate(() => {
            const boxes = (selector) =>
              [...document.querySelectorAll(selector)].map((node) => node.getBoundingClientRect());
            const { scrollWidth, scrollHeight } = document.documentElement;
            const outside = boxes('.sprite, .rival, button').filter(
              ({ left, top, right, bottom }) =>
                left < 0 || top < 0 || right > innerWidth || bottom > innerHeight,
            );
            const narrowest = Math.min(...boxes('[aria-label^="Work pile"] button').map((box) => box.width));
            return { scrollWidth, scrollHeight, outside: outside.length, wideEnough: narrowest >= 44 };
          });
          expect(measured).toEqual({
            scrollWidth: width,
            scrollHeight: height,
            outside: 0,
            wideEnough: true,
          });
        });
      }
    },
  );

  it('puts the stock under a left thumb, and takes a card towards the middle from there', async () => {
    const { id, page } = await deal({ device: { viewport: { width: 750, height: 340 } } });
    await button(page, 'Menu').click();
    await page.getByLabel('Left-handed').check();
    await button(page, 'Close').click();
    const across = await Promise.all(
      ['Stock', 'Four of clubs', 'Seven of spades', 'Ace of hearts'].map(
        async (name) => (await centreOf(button(page, name))).x,
      ),
    );
    expect(across).toEqual(across.toSorted((one, other) => one - other));
    expect(across[3]).toBeLessThan(375);
    await carry(page, 'Ace of hearts', { x: 600, y: 220 });
    await page.mouse.up();
    await expectSeat(id, { played: 1 });
  });

  it('keeps the way on in view on a score sheet of eight seats, and fits its pages in 320 pixels', async () => {
    const host = await server.signUp('W'.repeat(32));
    const { id } = await server.createMatch(host, {
      ...SHORT_DEAL,
      rules: { ...SHORT_DEAL.rules, callBonus: 25 },
      title: 'M'.repeat(100),
      seats: [{ kind: 'me' }, ...Array(6).fill(IDLE_BOT), { ...IDLE_BOT, partner: { kind: 'open' } }],
    });
    const page = await visit(host, '/', NARROW);
    await page.getByRole('link', { name: /^Return/ }).waitFor();
    const fits = async (...opened) => {
      expect(await tooWide(page)).toEqual([]);
      for (const name of opened) {
        await button(page, name).click();
        await page.getByRole('dialog').waitFor();
        expect(await tooWide(page)).toEqual([]);
        await button(page, 'Close').click();
      }
    };
    await fits('House rules', 'Rules');
    await page.goto(`${server.url}/m/${id}`);
    await page.getByLabel('Invite link', { exact: true }).waitFor();
    await fits('House rules');
    await button(page, 'Start now').click();
    await button(page, 'Stock').waitFor();
    await fits('Menu');

    await winHand(await join(host, id));
    await button(page, 'Play here').click();
    await button(page, 'Next hand').waitFor();
    await fits('Seats');
    await page.setViewportSize({ width: 390, height: 844 });
    const name = await page.locator('.sheet-name').first().boundingBox();
    expect(name.width).toBeGreaterThan(200);
    for (const [width, height] of [
      [320, 568],
      [360, 640],
      [750, 300],
    ]) {
      await page.setViewportSize({ width, height });
      await eventually(async () => {
        const { x, y, height: tall } = await centreOf(button(page, 'Next hand'));
        const shown = await page.evaluate(
          (point) => document.elementFromPoint(...point)?.textContent,
          [x, y + tall / 2 - 2],
        );
        expect(shown).toBe('Next hand');
      });
    }
  });
});
