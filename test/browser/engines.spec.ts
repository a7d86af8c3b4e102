import { writeFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, useServer } from '../e2e/server.js';
import { describeNeeding } from './browser.js';
import { type Engine, FIREFOX, startFirefox, startWebKit, WEBKIT } from './engines.js';

/** Runs in the page: the middle of the control of this name, once it is at rest and nothing lies over it. */
async function middleOf(name: string) {
  const controls = [...document.querySelectorAll('a, button:enabled')];
  for (const control of controls.filter((each) => (each.ariaLabel ?? each.textContent.trim()) === name)) {
    control.scrollIntoView({ block: 'nearest' });
    const before = control.getBoundingClientRect();
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const { left, top, width, height } = control.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    if (left === before.left && top === before.top && control.contains(document.elementFromPoint(x, y)))
      return { x, y };
  }
  return null;
}

for (const [engineName, program, needs, start] of [
  ['Firefox', FIREFOX, 'firefox-esr', startFirefox],
  ['WebKit', WEBKIT, 'WebKitWebDriver and xvfb-run', startWebKit],
] as const) {
  describeNeeding(program, needs, engineName, () => {
    const server = useServer();
    let engine: Engine;
    beforeAll(async () => void (engine = await start()));
    afterAll(() => engine?.close());

    const find = (name: string) =>
      eventually(async () => {
        const middle = await engine.evaluate(middleOf, name);
        if (middle === null)
          throw new Error(`Nothing to press is named "${name}". ${String(await engine.errors())}`);
        return middle;
      });
    const textsOf = (selector: string) =>
      engine.evaluate(
        (all) => [...document.querySelectorAll(all)].map(({ textContent }) => textContent),
        selector,
      );
    const expectTexts = (selector: string, texts: unknown) =>
      eventually(async () => expect(await textsOf(selector)).toEqual(texts));
    const expectText = (selector: string, text: string) =>
      expectTexts(selector, expect.arrayContaining([expect.stringContaining(text)]));

    /** It loads no new document, so that one listener hears every page's errors. */
    const visit = (path: string) => engine.evaluate((to) => history.pushState(null, '', to), path);

    async function press(name: string) {
      const { x, y } = await find(name);
      await engine.mouse.move(x, y);
      await engine.mouse.down();
    }
    async function click(name: string) {
      await press(name);
      await engine.mouse.up();
    }
    async function photograph(page: string) {
      const folder = process.env.NERTZ_SCREENSHOTS;
      if (folder) await writeFile(`${folder}/${engineName}-${page}.png`, await engine.screenshot());
    }

    it('plays a whole match against a house bot with the mouse, and studies it', async () => {
      const player = await server.signUp('Grace');
      // Each hand's Nertz pile is an Ace on a Ten that has a place to go, and the bot cannot finish first.
      const { id } = await server.createMatch(player, {
        seed: 'short-40613',
        rules: { nertzPileSize: 2, targetScore: 2, countdownMs: 500 },
        seats: [{ kind: 'me' }, { kind: 'bot', level: 'easy', paceMs: 5000, nertzPileSize: 20 }],
      });
      await engine.goto(server.url);
      await visit(`/sign-in#${player.token}`);
      await find('Grace');
      await photograph('home');
      await click('Rules');
      await expectText('dialog', 'Nertz pile');
      await photograph('rules');
      await engine.mouse.move(2, 2);
      await engine.mouse.down();
      await engine.mouse.up();
      await expectTexts('dialog', []);

      await visit(`/m/${id}`);
      await find('I’m ready');
      await photograph('lobby');
      await click('I’m ready');
      for (const [hand, ten, next] of [
        [1, 'Ten of diamonds', 'Next hand'],
        [2, 'Ten of clubs', 'Report'],
      ] as const) {
        await click('Stock');
        await expectText('#stock-count', '43 cards');
        await press('Ace of hearts');
        await engine.mouse.move(500, 400);
        await engine.mouse.move(700, 240);
        await expectTexts('.guide', ['']);
        await photograph('table');
        await engine.mouse.up();
        await click(ten);
        await click('Nertz!');
        await expectTexts('tbody tr:first-child td', ['1', '− 0×2', '= 1', String(hand)]);
        await find(next);
        await photograph(`score-${hand}`);
        await click(next);
      }
      const { body: view } = await server.http.get(`/v1/matches/${id}/view`).expect(200);
      expect(view).toMatchObject({ status: 'finished', winners: [0] });

      await expectText('h2', 'Measures');
      await photograph('report');
      await visit(`/m/${id}/replay`);
      await click('Verify');
      await expectText('output', 'Verified');
      await photograph('replay');
      await visit('/players/me');
      await expectText('main', 'Against Easy bot');
      await photograph('profile');
      await click('Grace');
      await click('Show my sign-in link');
      await click('Copy');
      await find('Copied');
      await photograph('settings');
      expect(await engine.errors()).toEqual([]);

      // An engine whose errors went unheard would pass the check above.
      await engine.evaluate(
        () =>
          void setTimeout(() => {
            throw new Error('heard');
          }),
      );
      await eventually(async () => expect(await engine.errors()).toEqual([expect.stringContaining('heard')]));
    });
  });
}
