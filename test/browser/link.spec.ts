import { expect, it } from '@jest/globals';
import { eventually } from '../e2e/server.js';
import { button, cardIn, describeInBrowser, PHONE } from './browser.js';
import { useTables } from './tables.js';

describeInBrowser('a bad connection in a browser', () => {
  const { deal, expectSeat, viewOf, winHand, join } = useTables();
  const alert = (page, text) => page.getByRole('alert').filter({ hasText: text });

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

  it('says within two seconds that the link has stalled, and takes no moves at a solo table until it flows', async () => {
    const { id, page, line } = await deal({ solo: true, prepare: (page) => page.clock.install() });
    line.stall();
    // The clock can be paused only at a time that has not passed, however slow the machine.
    const now = await page.evaluate(() => Date.now());
    await page.clock.setFixedTime(now);
    await page.clock.pauseAt(now + 1000);
    await page.clock.setSystemTime(now + 1000);
    line.mend();
    // A move and its answer mark the last moment at which the link was alive.
    await page.keyboard.press('q');
    await cardIn(page, 'Nertz pile, 2 cards', 'Two of hearts').waitFor();
    await alert(page, 'not answering').waitFor({ state: 'detached' });
    line.stall();
    await page.clock.runFor(2000);
    await alert(page, 'The server is not answering. Your cards wait until you are back.').waitFor();
    const before = line.commands;
    await page.keyboard.press('q');
    expect(await button(page, 'Stock').count()).toBe(0);

    line.mend();
    await button(page, 'Stock').waitFor();
    await page.keyboard.press('Space');
    await expectSeat(id, { played: 1, waste: { count: 3 } });
    expect(line.commands - before).toBe(1);
  });

  it('names the moves that a solo table refused because it had paused', async () => {
    const { id, page, line } = await deal({
      solo: true,
      device: PHONE,
      rules: { countdownMs: 3000 },
    });
    line.holding = true;
    await page.evaluate(() => {
      for (const key of ['q', '1', 's'])
        document.body.dispatchEvent(
          new KeyboardEvent('keydown', { key, code: `Digit${key}`, bubbles: true }),
        );
    });
    await page.getByText('Foundations: Ace of hearts.').waitFor({ state: 'attached' });
    line.cut();
    await alert(page, 'Reconnecting… Your cards wait until you are back.').waitFor();
    await eventually(async () => expect((await viewOf(id)).status).toBe('paused'));
    line.holding = false;
    line.mend();
    await alert(
      page,
      'The match was paused. Taken back: Ace of hearts to the middle, Four of clubs to work pile 3, 1 turn of the stock.',
    ).waitFor();
    await cardIn(page, 'Nertz pile, 3 cards', 'Ace of hearts').waitFor();
  });

  it('names a move that came after the hand had ended', async () => {
    const { page, line, rival } = await deal();
    line.cut();
    await alert(page, 'Your moves may not count.').waitFor();
    await button(page, 'Ace of hearts').click();
    await winHand(rival);
    await rival.send({ type: 'ready' });
    await rival.until(({ hand }) => hand === 2);
    line.mend();
    expect(await alert(page, 'Taken back').textContent()).toContain(
      'The hand was over. Taken back: Ace of hearts to the middle.',
    );
  });

  it('leaves no word of a stand-in once the player is back', async () => {
    const { id, page, rival, player, ada } = await deal({ rules: { standIn: 'easy', nertzPileSize: 13 } });
    await page.getByRole('link', { name: 'Nertz, first page' }).click();
    await rival.until(({ seats }) => seats[0].players[0].standIn);
    await page.goBack();
    await expectSeat(id, { players: [{ id: player.id, standIn: false }] });
    await rival.leave();
    await page.getByText('A bot stands in for Ada').waitFor();
    await join(ada, id);
    await page.getByText('Ada is back').waitFor();
    expect(await page.getByText(/stand-in|stands in|playing for you/).count()).toBe(0);
  });
});
