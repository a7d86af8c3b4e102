import { expect, it } from '@jest/globals';
import { GRACE_MS } from '@nertz/domain';
import { useArchive } from '../e2e/analytics-archive.js';
import { eventually } from '../e2e/server.js';
import { clockAt } from '../releases/clock.js';
import { button, describeInBrowser, expectAccessible } from './browser.js';
import { heading, sheet, SHORT_DEAL, SMALL_PHONE, useTables } from './tables.js';

const sheetRows = (page) => page.getByRole('rowheader').allInnerTexts();

describeInBrowser('results in a browser', () => {
  const { server, browser, api, join, visit, start, winHand } = useTables();
  const archive = useArchive(server);

  it('tells a host who ends the match while ahead that they gave up, and every other screen agrees', async () => {
    const { id, grace, ada, graces } = await start(SHORT_DEAL);
    await winHand(graces);
    const rival = await visit(ada, `/m/${id}`, SMALL_PHONE);
    const host = await visit(grace, `/m/${id}`);
    await button(host, 'Menu').click();
    await button(host, 'End').click();
    await host.getByText('This counts as giving up').waitFor();
    await button(host, 'End the match').click();

    await heading(host, 'You gave up').waitFor();
    expect(await host.locator('.confetti').count()).toBe(0);
    expect(await sheetRows(host)).toEqual([
      expect.stringMatching(/Ada$/),
      expect.stringMatching(/Grace\s+Gave up$/),
    ]);
    await heading(rival, 'You win!').waitFor();
    await rival.getByText('Not rated. The match has house rules.').waitFor();
    await expectAccessible(host);

    await host.getByRole('link', { name: 'Report' }).click();
    await host.getByText('Ada wins · Grace gave up').waitFor();
    await host.getByText('Grace: Gave up. Not rated.').waitFor();
    await expectAccessible(host);
    await host.goto(`${server.url}/m/${id}/replay?seq=9999`);
    await host.getByText('The match ends: Ada wins · Grace gave up').waitFor();
    await host.getByText('Grace: Gave up. Not rated.').waitFor();
    await expectAccessible(host);
    await host.goto(`${server.url}/players/me`);
    await host.getByRole('region', { name: 'Matches' }).getByText('Gave up').waitFor();
    await expectAccessible(host);
    await heading(await visit(undefined, `/m/${id}`), 'Ada wins').waitFor();
  });

  it('says what resigning will cost, and gives the player who resigned a rematch', async () => {
    const { id, grace, ada, graces } = await start({ rules: { countdownMs: 0 } });
    await graces.send({ type: 'turn' });
    const { ratingChange } = (await api(ada).getStakes(id)).resign;
    expect(ratingChange).toBeLessThan(0);
    const page = await visit(ada, `/m/${id}`, SMALL_PHONE);
    await button(page, 'Menu').tap();
    await button(page, 'Resign').tap();
    await page.getByText(`Your rating will fall by about ${-ratingChange}.`).waitFor();
    await expectAccessible(page);
    await button(page, 'Stay').tap();

    browser.tolerate(/ERR_FAILED/);
    await page.route('**/stakes', (route) => route.abort());
    await button(page, 'Menu').tap();
    await button(page, 'Resign').tap();
    await page.getByText('The cost could not be worked out').waitFor();
    await button(page, 'Resign').tap();
    await graces.until(({ seats }) => seats[1].players[0].resigned);
    await api(grace).endMatch(id);
    const { ratingChanges } = await eventually(async () => {
      const match = await api(ada).getMatch(id, { ratings: true });
      expect(match.ratingChanges).not.toBeNull();
      return match;
    });
    // Both gave up, so neither beat anybody.
    expect(ratingChanges).toEqual([]);
    await heading(page, 'You gave up').waitFor();

    const next = await api(grace).rematch(id);
    await page.getByText('A rematch is waiting.').waitFor();
    await button(page, 'Rematch').tap();
    await page.getByText(/You may start without them/).waitFor();
    expect((await api(ada).getMatch(next.id)).seats[1].players[0].id).toBe(ada.id);
  });

  it('ends a match by agreement, with an offer that covers no card and can be taken back', async () => {
    const { id, ada, graces, adas } = await start(SHORT_DEAL);
    await winHand(graces);
    await Promise.all([graces, adas].map((table) => table.send({ type: 'ready' })));
    const page = await visit(ada, `/m/${id}`, SMALL_PHONE);
    await button(page, 'Menu').tap();
    await button(page, 'Offer to end').tap();
    await button(page, 'Make the offer').tap();
    await graces.until(({ seats }) => seats[1].players[0].offersEnd);
    await button(page, 'You offer to end').tap();
    await button(page, 'Take it back').tap();
    await graces.until(({ seats }) => !seats[1].players[0].offersEnd);

    await graces.send({ type: 'agree', end: true });
    const chip = await button(page, 'Grace offers to end').boundingBox();
    expect(chip.y + chip.height).toBeLessThanOrEqual((await page.getByRole('main').boundingBox()).y);
    await expectAccessible(page);
    await button(page, 'Grace offers to end').tap();
    await expectAccessible(page);
    await button(page, 'Agree to end').tap();
    await heading(page, 'Grace wins').waitFor();
    await sheet(page).getByText('You came 2nd').waitFor();
    await sheet(page).getByText('Ended by agreement').waitFor();
    await expectAccessible(page);
  });

  it('deals without a host who has resigned, and names a house bot that wins', async () => {
    const [grace, ada, ben] = await Promise.all(['Grace', 'Ada', 'Ben'].map((name) => server.signUp(name)));
    const guests = [ada, ben].map((player) => ({ kind: 'player', playerId: player.id }));
    const { id } = await server.createMatch(grace, { ...SHORT_DEAL, seats: [{ kind: 'me' }, ...guests] });
    const tables = await Promise.all([grace, ada, ben].map((player) => join(player, id)));
    await Promise.all(tables.map((table) => table.send({ type: 'ready' })));
    for (const table of tables) await table.until(({ status }) => status === 'playing');
    for (const table of tables) await table.send({ type: 'turn' });
    await winHand(tables[1]);
    const page = await visit(ada, `/m/${id}`, SMALL_PHONE);
    await button(page, 'Next hand').tap();
    await page.getByText(/^You may deal without waiting in [0-2]:\d\d\.$/).waitFor();
    await expectAccessible(page);
    await tables[0].send({ type: 'resign' });
    await button(page, 'Deal now').tap();
    await page.getByRole('heading', { name: 'Hand 2' }).waitFor();

    const seats = [ada, 'expert'];
    const lost = await archive.add(seats, '2026-03-01', {
      seats: [
        { places: [{ kind: 'player', account: { kind: 'human', ...ada } }], nertzPileSize: 20 },
        { places: [{ kind: 'bot', level: 'expert' }], nertzPileSize: 1 },
      ],
      rules: { maxHands: 1 },
    });
    await page.goto(`${server.url}/m/${lost.id}`);
    await heading(page, 'Expert bot 1 wins').waitFor();
  });

  it('shows each change of rating, and marks a provisional one', async () => {
    const [veteran, novice] = [await server.signUp('Vera'), await server.signUp('Noor')];
    for (let day = 10; day < 15; day++) await archive.add([veteran, 'easy'], `2026-03-${day}`);
    const { id } = await archive.add([novice, 'hard'], '2026-03-20');
    await archive.release();
    const [{ rating, change }] = (await api(novice).getMatch(id, { ratings: true })).ratingChanges;
    const words = `Rating ${change > 0 ? '+' : '−'}${Math.abs(change)}, to ${rating}.`;

    const page = await visit(novice, `/m/${id}`, SMALL_PHONE);
    await sheet(page).getByText(words).waitFor();
    await expectAccessible(page);
    await page.goto(`${server.url}/players/me`);
    await page.getByRole('region', { name: 'Matches' }).getByText(words).waitFor();
    await expectAccessible(page);
    await page.getByRole('link', { name: /^Provisional/ }).tap();
    const rows = page.getByRole('table', { name: 'Leaderboard' }).getByRole('rowheader');
    await rows.first().waitFor();
    expect(await rows.filter({ hasText: /Vera|Noor/ }).allTextContents()).toEqual([
      'Vera',
      // Her own page puts her online, before or after the list is read.
      expect.stringMatching(/^(Online: )?NoorProvisional$/),
    ]);
    await page.getByText('A rating is provisional until five rated matches').waitFor();
    await expectAccessible(page);
  });
});

describeInBrowser('a host’s pause in a browser', () => {
  const env = {};
  const { server, visit, start } = useTables(env);

  it('can be ended or left by the others after two minutes, as the host is warned', async () => {
    const { id, grace, ada } = await start(SHORT_DEAL);
    const [host, guest] = [await visit(grace, `/m/${id}`), await visit(ada, `/m/${id}`, SMALL_PHONE)];
    await button(host, 'Menu').click();
    await host.getByText('the others may resume after two minutes').waitFor();
    await expectAccessible(host);
    await button(host, 'Pause').click();
    await guest.getByText(/You may resume in [0-2]:\d\d/).waitFor();
    expect(await button(guest, 'Resume').count()).toBe(0);
    await expectAccessible(guest);

    for (const page of [host, guest]) await page.close();
    await server.kill();
    Object.assign(env, clockAt(Date.now() + GRACE_MS));
    await server.start();
    // The port is new, and with it the origin.
    const [hostAgain, guestAgain] = [
      await visit(grace, `/m/${id}`),
      await visit(ada, `/m/${id}`, SMALL_PHONE),
    ];
    await button(guestAgain, 'leave at no cost').waitFor();
    await expectAccessible(guestAgain);
    await button(guestAgain, 'leave at no cost').tap();
    await guestAgain.getByText('This costs you nothing').waitFor();
    await expectAccessible(guestAgain);
    await button(guestAgain, 'Stay').tap();
    await button(guestAgain, 'Resume').tap();
    await button(hostAgain, 'Stock').waitFor();
    await button(hostAgain, 'Menu').click();
    await hostAgain.getByText('A player ended your pause').waitFor();
    expect(await button(hostAgain, 'Pause').isDisabled()).toBe(true);
  });
});
