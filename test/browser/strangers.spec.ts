import { expect, it } from '@jest/globals';
import { autoplay } from '@nertz/client';
import { PYTHON_EXAMPLE } from '../bots/programs.js';
import { Nertz } from '../e2e/process.js';
import { eventually } from '../e2e/server.js';
import { choose } from '../faults/choose.js';
import { button, describeInBrowser, expectAccessible } from './browser.js';
import { heading, playOn, sheet, SMALL_PHONE, useTables } from './tables.js';

describeInBrowser('strangers in browsers', () => {
  const { server, api, visit, join, deal } = useTables();

  it('press one button, finish a match together, say so, and press one more for the next', async () => {
    const pages = [await visit(undefined, '/'), await visit(undefined, '/', SMALL_PHONE)];
    await button(pages[0], 'Find rivals online').click();
    await button(pages[0], 'Cancel the search').click();
    for (const page of pages) await button(page, 'Find rivals online').click();
    await pages[1].getByText('2 online · 2 waiting').waitFor();
    await expectAccessible(pages[1]);
    await pages[0].getByRole('link', { name: 'Leaderboard' }).click();
    await pages[0].getByRole('complementary', { name: 'Inbox' }).getByText('Looking for rivals…').waitFor();

    // House bots keep a person's pace, at which a match to 50 would take a quarter of an hour.
    const others = ['Ada', 'Bo'].map(async (name) => {
      const player = await server.signUp(name);
      const inbox = api(player).openInbox();
      const table = await join(player, await inbox.seek().finally(() => inbox.close()));
      await autoplay(table, choose, { paceMs: 20 });
      return table.view;
    });
    for (const page of pages) await heading(page, 'Hand 1 · to 50').waitFor();
    const [view] = await Promise.all([...others, ...pages.map(playOn)]);
    expect(view).toMatchObject({ status: 'finished', endReason: 'target' });
    for (const page of pages)
      await sheet(page)
        .getByText(/^Rating/)
        .waitFor();

    await button(pages[0], 'React').click();
    await button(pages[0], 'Well played').click();
    await pages[1].getByText(/^\w+ \w+: Well played$/).waitFor();
    await pages[1].getByRole('link', { name: 'Next match' }).tap();
    await button(pages[1], 'Cancel the search').waitFor();
  });

  it('challenge a Python bot from the leaderboard, and play it', async () => {
    const args = ['--accept', '--program', PYTHON_EXAMPLE, '--name', 'Monty', '--pace', '0'];
    const bot = new Nertz(['bot', '--url', server.url, ...args]);
    try {
      await bot.prints(/Online as Monty/);
      const page = await visit(await server.signUp('Di'), '/leaderboard?kind=bot');
      await button(page, 'Challenge Monty').click();
      await button(page, 'I’m ready').click();
      await heading(page, 'Hand 1 · to 50').waitFor();
      const table = await join(await server.signUp('Ed'), new URL(page.url()).pathname.split('/').at(-1));
      await table.until(({ seats }) => seats[1].played + seats[1].waste.count > 0);
      expect(table.view.seats[1].players[0]).toMatchObject({ name: 'Monty', kind: 'bot', present: true });
    } finally {
      await bot.signal('SIGTERM');
    }
  });

  it('see a challenge on any page without it covering a hand, and decline it or take it', async () => {
    const { page: playing, player: grace } = await deal({ device: SMALL_PHONE, solo: true });
    await eventually(async () => expect((await api(grace).me()).online).toBe(true));
    const cy = await server.signUp('Cy');
    const challenger = await visit(cy, `/players/${grace.id}`);
    await challenger.getByText('Online', { exact: true }).waitFor();
    await button(challenger, 'Challenge Grace').click();
    const badge = await button(playing, '1 invitation').boundingBox();
    expect(badge.y + badge.height).toBeLessThanOrEqual((await playing.locator('.table').boundingBox()).y);
    expect(await playing.getByText('invites you').isVisible()).toBe(false);
    await button(playing, '1 invitation').tap();
    await button(playing, 'Decline').tap();
    await challenger.getByText('Grace declined.').waitFor();

    await playing.getByRole('link', { name: 'Nertz, first page' }).tap();
    await challenger.goto(`${server.url}/leaderboard`);
    await button(challenger, 'Challenge Grace').click();
    await playing.getByText('Cy invites you to play').waitFor();
    await expectAccessible(playing);
    await playing.getByRole('link', { name: 'Accept' }).tap();
    for (const page of [playing, challenger]) await button(page, 'I’m ready').click();
    await heading(playing, 'Hand 1 · to 50').waitFor();

    await button(playing, 'React').tap();
    await playing.getByLabel('Mute reactions').check();
    await playing.evaluate(() => {
      window.said = [];
      const notices = document.querySelector('.notices');
      new MutationObserver(() => window.said.push(notices.textContent)).observe(notices, { childList: true });
    });
    await button(challenger, 'React').click();
    await button(challenger, 'Wow!').click();
    await challenger.getByText('You: Wow!').waitFor();
    await button(playing, 'Hello!').tap();
    await playing.waitForFunction(() => window.said.includes('You: Hello!'));
    expect(await playing.evaluate(() => window.said)).not.toContain('Cy: Wow!');
  });
});
