import { expect, it } from '@jest/globals';
import { RACE_WINDOW_MS } from '@nertz/domain';
import { eventually } from '../e2e/server.js';
import { button, cardIn, describeInBrowser, expectAccessible, INSECURE_HOST, PHONE } from './browser.js';
import { carry, centreOf, heading, sheet, useTables } from './tables.js';

describeInBrowser('the table in a browser', () => {
  const { server, browser, deal, viewOf, expectSeat, winHand } = useTables();

  it('plays a whole match against a bot by tapping, on an insecure origin', async () => {
    const page = await browser.open({ ...PHONE, reducedMotion: 'no-preference' });
    // The page's own request, with a short deal that is known, and a pile that the bot cannot finish first.
    await page.route('**/v1/matches', (route) => {
      const {
        seats: [me, bot],
        rules,
      } = route.request().postDataJSON();
      const short = { ...rules, nertzPileSize: 2, maxHands: 2, countdownMs: 500 };
      const seats = [me, { ...bot, nertzPileSize: 20 }];
      return route.continue({ postData: { seats, rules: short, seed: 'short-40613' } });
    });
    await page.goto(server.url.replace('127.0.0.1', INSECURE_HOST));
    expect(await page.evaluate(() => [isSecureContext, 'randomUUID' in crypto])).toEqual([false, false]);
    await button(page, 'Play').tap();

    for (const [ten, next] of [
      ['Ten of diamonds', 'Next hand'],
      ['Ten of clubs', 'Rematch'],
    ]) {
      await cardIn(page, 'Nertz pile', 'Ace of hearts').tap();
      await cardIn(page, 'Nertz pile', ten).tap();
      await button(page, 'Nertz!').tap();
      await button(page, next).waitFor();
      expect(await page.getByRole('row').nth(1).getByRole('cell').allTextContents()).toEqual([
        '1',
        '− 0×2',
        '= 1',
        next === 'Rematch' ? '2' : '1',
      ]);
      if (next === 'Next hand') await button(page, next).tap();
    }
    await page.getByRole('heading', { name: 'You win!' }).waitFor();
    await expectAccessible(page);
    const first = page.url();
    expect(await viewOf(first.split('/').at(-1))).toMatchObject({ status: 'finished', winners: [0] });

    await page.reload();
    await page.getByRole('heading', { name: 'You win!' }).waitFor();
    await button(page, 'Rematch').tap();
    await page.getByRole('heading', { name: 'Hand 1' }).waitFor();
    expect(page.url()).not.toBe(first);
  });

  it('moves a dragged card on release, forgiving a poor aim', async () => {
    const { id, page, line } = await deal();
    line.holding = true;
    await carry(page, 'Ace of hearts', { x: 900, y: 260 });
    await page.locator('.guide').waitFor();
    expect(line.held).toEqual([]);
    await page.mouse.up();
    // The server has not heard of it, and the card is there already.
    await button(page, 'Foundation at Ace of hearts').waitFor();
    line.release();

    await carry(page, 'Eight of hearts', await centreOf(button(page, 'Five of hearts')));
    await page.mouse.up();
    const five = await centreOf(button(page, 'Five of hearts'));
    await carry(page, 'Four of clubs', { x: five.x + five.width, y: five.y + 120 });
    await page.mouse.up();
    await expectSeat(id, { played: 1, work: [[], ['8H'], ['5H', '4C'], ['7S']] });
    await expectAccessible(page);
  });

  it('follows a finger, and a second one on the stock meanwhile', async () => {
    const { id, page } = await deal({ device: PHONE });
    const touch = await page.context().newCDPSession(page);
    const [seven, eight, stock] = await Promise.all(
      ['Seven of spades', 'Eight of hearts', 'Stock'].map((name) => centreOf(button(page, name))),
    );
    const fingers = (type, ...points) =>
      touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map(({ x, y }, id) => ({ x, y, id })),
      });
    await fingers('touchStart', seven);
    await fingers('touchMove', eight);
    await fingers('touchStart', eight, stock);
    await fingers('touchEnd');
    await expectSeat(id, { work: [['4C'], ['8H', '7S'], ['5H'], []], waste: { count: 3, top: '6S' } });
  });

  it('plays a hand with the keyboard alone', async () => {
    const { id, page } = await deal();
    await page.keyboard.press('Space');
    await cardIn(page, 'Waste', 'Six of spades').waitFor();
    await page.keyboard.press('1');
    await page.keyboard.press('Shift+W');
    await page.keyboard.press('1');
    await page.keyboard.press('q');
    await cardIn(page, 'Nertz pile', 'Two of hearts').press('Enter');
    await cardIn(page, 'Nertz pile', 'Six of diamonds').waitFor();
    await page.keyboard.press('Enter');
    await page.keyboard.press('n');
    await expectSeat(id, { total: 2, work: [['6S'], ['8H'], ['5H', '4C'], ['7S', '6D']] });
    await button(page, 'Next hand').waitFor();
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Hand 2' }).waitFor();
  });

  it('acts once for a key that is held down', async () => {
    const { page, line } = await deal();
    const before = line.commands;
    const hold = async (key) => {
      for (let press = 0; press < 3; press++) await page.keyboard.down(key);
      await page.keyboard.up(key);
    };
    for (const key of ['Space', 's']) await hold(key);
    await cardIn(page, 'Nertz pile', 'Ace of hearts').focus();
    await hold('Enter');
    await button(page, 'Stock').focus();
    await hold('Enter');
    // Commands leave in order, so the vote is the last of them.
    await page.keyboard.press('v');
    await button(page, 'I’m stuck 1/2').waitFor();
    await eventually(() => expect(line.commands - before).toBe(5));
  });

  it('starts a card on its flight by the next frame, without the server', async () => {
    const { page, line } = await deal({ device: { reducedMotion: 'no-preference' } });
    line.holding = true;
    const moving = await page.evaluate(async () => {
      const card = document.querySelector('[data-sprite="0:AH"]');
      document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'q', bubbles: true }));
      await new Promise(requestAnimationFrame);
      return card.getAnimations().map(({ transitionProperty }) => transitionProperty);
    });
    expect(moving).toContain('transform');
  });

  /** The page's command is overtaken by Ada's. If hers is so slow that the two are no race, it deals again. */
  async function overtaken(adasCommand, leadUp) {
    for (;;) {
      const table = await deal();
      await leadUp(table);
      await eventually(() => expect(table.line.held).toHaveLength(1));
      const began = performance.now();
      await table.rival.send(adasCommand);
      table.line.release();
      if (performance.now() - began < RACE_WINDOW_MS / 2) return table;
    }
  }

  it('takes back a card that lost a race, and says by how much', async () => {
    const { page, rival } = await overtaken({ type: 'play', card: '2H' }, async ({ page, line, rival }) => {
      await rival.send({ type: 'play', card: 'AH' });
      // Only one Ace is in the middle, so the two Twos want the same spot.
      await button(page, 'Four of clubs').click();
      await page.keyboard.press('Shift+Q');
      await page.keyboard.press('1');
      await cardIn(page, 'Nertz pile', 'Two of hearts').waitFor();
      line.holding = true;
      await button(page, 'Two of hearts').click();
      await button(page, 'Foundation at Two of hearts').waitFor();
    });
    const lost = new Promise((resolve) =>
      rival.on('events', (events) => events.forEach((event) => event.type === 'RaceLost' && resolve(event))),
    );
    expect(await page.getByText(/sooner/).textContent()).toBe(`Ada was ${(await lost).marginMs} ms sooner`);
    await cardIn(page, 'Nertz pile, 2 cards', 'Two of hearts').waitFor();
  });

  it('says by how much a card missed a rival’s call', async () => {
    const { page } = await overtaken({ type: 'call' }, async ({ page, line, rival }) => {
      for (const card of ['AH', '2H']) await rival.send({ type: 'play', card });
      await rival.send({ type: 'move', card: '6D', pile: 3 });
      line.holding = true;
      await button(page, 'Ace of hearts').click();
    });
    const remark = page.getByRole('region', { name: 'Score sheet' }).getByText('too late');
    expect(await remark.textContent()).toMatch(/^Your card was \d+ ms too late$/);
  });

  it('asks what a tapped joker is, but not one dropped on a pile', async () => {
    // Both jokers are on top of the Nertz pile; the second work pile is 7S.
    const { id, page } = await deal({ device: PHONE, seed: 'jokers-773', rules: { jokers: true } });
    await button(page, 'Joker').tap();
    await page.getByRole('dialog').getByRole('button', { name: 'Ace of spades' }).tap();
    await cardIn(page, 'Nertz pile, 2 cards', 'Joker').waitFor();
    await carry(page, 'Joker', await centreOf(button(page, 'Seven of spades')));
    await page.mouse.up();
    await expectSeat(id, { work: [['2C'], ['7S', 'X2:6D'], ['AD'], ['4S']] });
    expect((await viewOf(id)).foundations[0].cards).toEqual([{ card: 'X1:AS', seat: 0 }]);
  });

  it('offers a way back to a player who sat out a hand', async () => {
    const { id, page, rival } = await deal({ rules: { autoCall: true } });
    for (const card of ['AH', '2H']) await rival.send({ type: 'play', card });
    await rival.send({ type: 'move', card: '6D', pile: 3 });
    await expectSeat(id, { players: [{ present: false }] });
    await button(page, 'I’m back').click();
    await expectSeat(id, { players: [{ present: true }] });
  });

  it('asks which pile a joker is for, puts it on the pile where it is dropped, and marks it when covered', async () => {
    // Both jokers are on top of the Nertz pile, and the work piles are 2C, 7S, AD and 4S.
    const { id, page } = await deal({ seed: 'jokers-773', rules: { jokers: true, slideUnder: true } });
    await button(page, 'Ace of diamonds').click();
    await button(page, 'Foundation at Ace of diamonds').waitFor();
    await button(page, 'Joker').click();
    const choice = (name) => page.getByRole('group', { name, exact: true }).getByRole('button');
    await choice('Work pile 4: under the Four of spades').waitFor();
    await expectAccessible(page);
    await choice('Work pile 4: on the Four of spades').click();
    await cardIn(page, 'Nertz pile, 2 cards', 'Joker').waitFor();

    const seven = await centreOf(button(page, 'Seven of spades'));
    await carry(page, 'Joker', { x: seven.x, y: seven.y - seven.height / 2 });
    await page.mouse.up();
    await choice('Work pile 2: under the Seven of spades').waitFor();
    await page.keyboard.press('Escape');
    await carry(page, 'Joker', { x: seven.x, y: seven.y + 20 });
    await page.mouse.up();
    await button(page, 'Two of clubs').click();
    await expectSeat(id, { work: [[], ['7S', 'X2:6D'], [], ['4S', 'X1:3D', '2C']] });

    const [star, card] = await Promise.all(
      ['[data-sprite="0:X1"] g.suit-X', '[data-sprite="0:2C"]'].map((selector) =>
        page.locator(selector).first().boundingBox(),
      ),
    );
    expect(star.y + star.height).toBeLessThan(card.y);
  });

  it('says that the votes ended a hand in which a card could still move', async () => {
    const { page, rival } = await deal();
    for (let round = 0; round < 4; round++) {
      await rival.send({ type: 'vote', reset: true });
      await button(page, 'I’m stuck 1/2').click();
      await rival.until(({ seats }) => !seats[1].players[0].vote);
    }
    expect(await sheet(page).getByRole('heading').textContent()).toBe(
      'Blocked: everyone was still stuck after three resets',
    );
  });

  it('gives Space to the stock after the help has closed, and to nothing on the score sheet', async () => {
    const { id, page, line } = await deal({ solo: true });
    await button(page, 'How to play').press('Enter');
    await page.getByText('The match is paused while you read.').waitFor();
    await page.keyboard.press('Escape');
    await button(page, 'Stock').waitFor();
    await page.keyboard.press('Space');
    await expectSeat(id, { waste: { count: 3 } });
    expect(await page.getByRole('dialog').count()).toBe(0);

    for (const card of ['Ace of hearts', 'Two of hearts', 'Six of diamonds'])
      await cardIn(page, 'Nertz pile', card).click();
    await page.keyboard.press('n');
    await sheet(page).waitFor();
    const before = line.commands;
    await page.keyboard.press('Space');
    await page.keyboard.press('Enter');
    await heading(page, 'Hand 2 · to 100').waitFor();
    // The vote leaves after whatever the two keys sent.
    await page.keyboard.press('v');
    await expectSeat(id, { players: [{ vote: true }] });
    expect(line.commands - before).toBe(2);
  });

  it('stays at the table on Back from a hand’s report and its replay', async () => {
    const { page, rival } = await deal();
    await winHand(rival);
    await button(page, 'I’m back').click();
    await button(page, 'Report').click();
    await button(page, 'Watch the replay').click();
    await page.getByRole('dialog', { name: 'Replay' }).waitFor();
    await page.goBack();
    await page.getByRole('dialog', { name: 'Replay' }).waitFor({ state: 'detached' });
    await page.getByRole('dialog', { name: 'Report on hand 1' }).waitFor();
    await page.goBack();
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await button(page, 'Report').click();
    await page.getByRole('dialog').waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await rival.send({ type: 'ready' });
    await heading(page, 'Hand 2 · to 100').waitFor();
    expect(rival.view.seats[0].players[0].present).toBe(true);
  });

  it('keeps the screen awake for a hand, and starts its sound only inside a tap', async () => {
    const prepare = (page) =>
      page.addInitScript(() => {
        Object.assign(window, { locks: 0, unlockedBy: [] });
        navigator.wakeLock.request = async () => {
          window.locks++;
          return { release: async () => window.locks-- };
        };
        window.AudioContext = class extends AudioContext {
          constructor() {
            super();
            window.unlockedBy.push(window.event?.type);
          }
        };
      });
    const { page, rival } = await deal({ device: PHONE, prepare });
    await page.waitForFunction(() => window.locks === 1);
    await winHand(rival);
    await page.waitForFunction(() => window.locks === 0);
    expect(await page.evaluate(() => window.unlockedBy)).toEqual(['click']);
  });
});
