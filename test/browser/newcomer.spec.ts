import { expect, it } from '@jest/globals';
import { PACE_MS, PACES } from '@nertz/bots';
import { button, cardIn, describeInBrowser, expectAccessible } from './browser.js';
import { heading, IDLE_BOT, sheet, SHORT_DEAL, SMALL_PHONE, useTables } from './tables.js';

describeInBrowser('a newcomer in a browser', () => {
  const { server, visit, deal, viewOf } = useTables();
  const viewAt = (page) => viewOf(page.url().split('/').at(-1));

  it('is taught a hand one thing at a time, and then gets one short match with hints', async () => {
    const page = await visit(undefined, '/', SMALL_PHONE);
    const offer = page.getByRole('link', { name: 'New to it? Play a guided hand' });
    await offer.tap();
    await page.getByRole('link', { name: 'Skip' }).tap();
    await offer.tap();
    await button(page, 'Stock').tap();
    await page.getByText('That can wait.').waitFor();
    await expectAccessible(page);
    for (const [title, target] of [
      ['An Ace', 'Ace of hearts'],
      ['Building', 'Seven of diamonds'],
      ['The Nertz pile', 'Six of clubs'],
      ['The middle is shared', 'Three of hearts'],
      ['A space', 'King of diamonds'],
      ['The stock', 'Stock'],
      ['The waste', 'Four of hearts'],
      ['The last card', 'Five of hearts'],
      ['The call', 'Nertz!'],
    ]) {
      await page.getByRole('heading', { name: title }).waitFor();
      await button(page, target).tap();
    }
    await heading(page, 'That is a hand of Nertz').waitFor();
    await expectAccessible(page);

    await button(page, 'Play a match').tap();
    await page.locator('.hint output').waitFor();
    expect((await viewAt(page)).rules).toMatchObject({ nertzPileSize: 7, targetScore: 10 });
    await page.getByRole('link', { name: 'Nertz, first page' }).tap();
    await button(page, 'Play').tap();
    await heading(page, 'Hand 1 · to 100').waitFor();
  });

  it('reads the table’s own rules while a solo match waits, but holds up no rival', async () => {
    const rules = { turnCount: 1, penaltyPerCard: 1, callBonus: 10, targetScore: 40, jokers: true };
    const solo = await deal({ solo: true, rules });
    await button(solo.page, 'How to play').click();
    await solo.page.getByText('The match is paused while you read.').waitFor();
    expect(await solo.page.getByRole('dialog').textContent()).toMatch(
      /pile of 3.*turns 1 card at a time.*costs 1\. Calling Nertz earns 10.*leads with 40 points or more wins the match.*two jokers/,
    );
    await button(solo.page, 'Close').click();
    await solo.rival.until(({ status }) => status === 'playing');

    const { id, page } = await deal();
    await button(page, 'How to play').click();
    await page.getByText('The hand goes on while you read.').waitFor();
    expect((await viewOf(id)).status).toBe('playing');
  });

  it('is offered a closer match after a solo one, at full length after a short one', async () => {
    const player = await server.signUp('Grace');
    const { id } = await server.createMatch(player, {
      ...SHORT_DEAL,
      rules: { ...SHORT_DEAL.rules, nertzPileSize: 7, targetScore: 10, maxHands: 1 },
      seats: [{ kind: 'me', nertzPileSize: 3 }, IDLE_BOT],
    });
    const page = await visit(player, `/m/${id}`);
    await button(page, 'I’m ready').click();
    for (const card of ['Ace of hearts', 'Two of hearts', 'Six of diamonds'])
      await cardIn(page, 'Nertz pile', card).click();
    await button(page, 'Nertz!').click();
    const advice = sheet(page).getByRole('button', { name: /^play / });
    const [, level, pace] = /^play (\w+) at a (\w+) pace$/.exec(await advice.textContent());
    await advice.click();
    await button(page, 'Stock').waitFor();
    const { seats, rules } = await viewAt(page);
    expect(rules).toMatchObject({ nertzPileSize: 13, targetScore: 100 });
    const { bot, paceMs } = seats[1].players[0];
    expect(bot).toBe(level.toLowerCase());
    expect(paceMs ?? PACE_MS[bot]).toBe(Math.round(PACE_MS[bot] * PACES[pace]));
    await page.getByRole('link', { name: 'Nertz, first page' }).click();
    expect(await page.getByRole('radio', { name: level }).isChecked()).toBe(true);
  });
});
