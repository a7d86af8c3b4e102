import { afterEach, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import { RACE_WINDOW_MS } from '@nertz/domain';
import { eventually, useServer } from '../e2e/server.js';
import {
  button,
  cardIn,
  describeInBrowser,
  expectAccessible,
  INSECURE_HOST,
  PHONE,
  useBrowser,
} from './browser.js';
import { crowded } from './crowded.js';
import { Line } from './line.js';

describeInBrowser('the table in a browser', () => {
  const server = useServer();
  const browser = useBrowser();
  const rivals = [];
  afterEach(() => rivals.splice(0).forEach((rival) => rival.close()));

  const viewOf = async (id) => (await server.http.get(`/v1/matches/${id}/view`).expect(200)).body;
  const expectSeat = (id, layout) =>
    eventually(async () => expect((await viewOf(id)).seats[0]).toMatchObject(layout));

  /**
   * The player at seat 0, and Ada, who moves only when the test has her. With the usual seed both hold, from the
   * top, AH 2H 6D in the Nertz pile, and the work piles 4C, 8H, 5H and 7S; the stock shows 6S first.
   */
  async function deal({ device = {}, seed = 'moves-46133', rules = {} } = {}) {
    const [player, ada] = [await server.signUp('Grace'), await server.signUp('Ada')];
    const { id } = await server.createMatch(player, {
      seed,
      rules: { nertzPileSize: 3, sameDeal: true, countdownMs: 0, maxLagMs: 0, standIn: 'none', ...rules },
      seats: [{ kind: 'me' }, { kind: 'player', playerId: ada.id }],
    });
    const rival = await new NertzClient({ url: server.url, token: ada.token }).join(id);
    rivals.push(rival);
    await rival.send({ type: 'ready' });
    const page = await browser.open({ player, ...device });
    const line = await Line.of(page);
    await page.goto(`${server.url}/m/${id}`);
    await button(page, 'I’m ready').click();
    await button(page, 'Stock').waitFor();
    await rival.until(({ status }) => status === 'playing');
    return { id, page, line, rival };
  }

  async function centreOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2, width };
  }

  async function carry(page, card, { x, y }) {
    const from = await centreOf(button(page, card));
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(x, y, { steps: 3 });
  }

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
    line.holding = true;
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
    await eventually(() => expect(line.held).toHaveLength(5));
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

  it('keeps the seat through a reload and a lost connection, and resets by vote', async () => {
    const { id, page, line, rival } = await deal();
    await button(page, 'Ace of hearts').click();
    await expectSeat(id, { played: 1 });
    await page.reload();
    await cardIn(page, 'Nertz pile, 2 cards', 'Two of hearts').waitFor();

    line.cut();
    await page.getByText('Reconnecting').waitFor();
    await button(page, 'Two of hearts').click();
    line.mend();
    await page.getByText('Reconnecting').waitFor({ state: 'hidden' });
    await expectSeat(id, { played: 2 });

    await rival.send({ type: 'vote', reset: true });
    await Promise.all([
      page.getByText('Everyone is stuck: stocks reset').waitFor(),
      button(page, 'I’m stuck 1/2').click(),
    ]);
  });

  it('offers a way back to a player who sat out a hand', async () => {
    const { id, page, rival } = await deal({ rules: { autoCall: true } });
    for (const card of ['AH', '2H']) await rival.send({ type: 'play', card });
    await rival.send({ type: 'move', card: '6D', pile: 3 });
    await expectSeat(id, { players: [{ present: false }] });
    await button(page, 'I’m back').click();
    await expectSeat(id, { players: [{ present: true }] });
  });

  it('fits eight seats, long piles and 32 foundations on every screen', async () => {
    const { page, line } = await deal({ rules: { workPiles: 6 } });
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
        expect(measured).toEqual({ scrollWidth: width, scrollHeight: height, outside: 0, wideEnough: true });
      });
    }
  });
});
