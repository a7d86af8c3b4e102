import { expect, it } from '@jest/globals';
import { eventually } from '../e2e/server.js';
import { button, describeInBrowser, expectAccessible } from './browser.js';
import { heading, IDLE_BOT, sheet, SHORT_DEAL, SMALL_PHONE, useTables } from './tables.js';

describeInBrowser('the lobby in a browser', () => {
  const { server, browser, api, join, visit, start, winHand, viewOf } = useTables();

  it('lets a host remove one player at a time from the lobby, and tells that player', async () => {
    browser.tolerate(/status of 40[39]/);
    const [grace, ada, ben, cy] = await Promise.all(
      ['Grace', 'Ada', 'Ben', 'Cy'].map((name) => server.signUp(name)),
    );
    const seats = [{ kind: 'me' }, ...Array(4).fill({ kind: 'open' })];
    const { id, code } = await server.createMatch(grace, { seats, visibility: 'public', title: 'Friday' });
    const names = async () => (await api(grace).getMatch(id)).seats.map(({ players }) => players[0].name);
    const guest = await visit(ada, '/', SMALL_PHONE);
    await guest.getByText('Nobody is waiting just now').waitFor();
    const host = await visit(grace, `/m/${id}`);
    await host.getByText('Not ready').waitFor();
    await guest.reload();
    await guest.getByRole('link', { name: 'Join: Friday' }).waitFor();
    await guest.getByLabel('Invite code').fill(` ${code.slice(0, 3)} - ${code.slice(3).toLowerCase()}`);
    await button(guest, 'Join').tap();
    await button(guest, 'I’m ready').click();
    await host.getByText('Ready', { exact: true }).waitFor();
    await button(guest, 'I’m not ready').click();
    await host.getByText('Ready', { exact: true }).waitFor({ state: 'detached' });

    // Ben sits down while the host's request is on its way.
    await host.route(
      '**/seats/*',
      (route) =>
        api(ben)
          .takeSeat(id)
          .then(() => route.continue()),
      { times: 1 },
    );
    await button(host, 'Remove seat 3').click();
    await host.getByText('The seats had just changed, so nothing was done.').waitFor();
    await api(cy).takeSeat(id);
    await button(host, 'Remove Cy').waitFor();
    await expectAccessible(host);

    // A slow double-click, whose second half lands on the seat that has moved up.
    await button(host, 'Remove seat 3').click();
    await button(host, 'Remove Ben').waitFor({ state: 'detached' });
    await button(host, 'Remove seat 3').dispatchEvent('click', { detail: 2 });
    await button(host, 'Remove Ada').click();
    await guest.getByRole('dialog').getByText('The host removed you from this table.').waitFor();
    expect(await names()).toEqual(['Grace', null, 'Cy', null]);
    await expectAccessible(guest);
    await button(guest, 'Stay and watch').tap();
    await button(guest, 'Sit here').first().tap();
    await guest.getByRole('alert').getByText('The host removed you from this table.').waitFor();
    await guest.goto(`${server.url}/j/${code.slice(0, 3)}-${code.slice(3)}`);
    await heading(guest, 'You cannot join this table').waitFor();

    await button(host, 'Close table').click();
    await host.getByText('this costs nobody anything').waitFor();
    await button(host, 'Close the table').click();
    await button(host, 'Open a table').waitFor();
    expect((await api(grace).getMatch(id)).endReason).toBe('host');
  });

  it('opens another rematch after one is closed, asks before starting it without a friend, and lets them watch', async () => {
    const [grace, ada] = [await server.signUp('Grace'), await server.signUp('Ada')];
    const seats = [{ kind: 'me' }, { kind: 'player', playerId: ada.id }, IDLE_BOT];
    const { id } = await server.createMatch(grace, { seats });
    await api(ada).takeSeat(id);
    await api(grace).startMatch(id);
    await api(grace).endMatch(id);
    const [host, friend] = [await visit(grace, `/m/${id}`), await visit(ada, `/m/${id}`, SMALL_PHONE)];
    await button(host, 'Rematch').click();
    await friend.getByText('A rematch is waiting.').waitFor();
    await button(host, 'Close table').click();
    await button(host, 'Close the table').click();
    await button(host, 'Open a table').waitFor();
    await friend.getByText('A rematch is waiting.').waitFor({ state: 'detached' });

    await host.goBack();
    await button(host, 'Rematch').click();
    await button(host, 'Start now').click();
    await host.getByRole('dialog').getByText('Ada has not come yet.').waitFor();
    await expectAccessible(host);
    await button(host, 'Start without them').click();
    await friend.getByText('The rematch has begun without you.').waitFor();
    await button(friend, 'Watch the rematch').tap();
    await friend.getByRole('heading', { name: /^Watching/ }).waitFor();

    browser.tolerate(/status of 409/);
    const { code } = await api(grace).getMatch((await api(grace).getMatch(id)).rematchId);
    await friend.goto(server.url);
    await friend.getByLabel('Invite code').fill(`Come! ${server.url}/j/${code}?utm_source=chat/app`);
    await button(friend, 'Join').tap();
    await friend.getByRole('link', { name: 'Watch', exact: true }).tap();
    await friend.getByRole('heading', { name: /^Watching/ }).waitFor();
  });

  it('deals a latecomer in only when they are ready, asks their name, and marks the bot that they name themselves after', async () => {
    const grace = await server.signUp('Grace');
    const { id, code } = await server.createMatch(grace, {
      ...SHORT_DEAL,
      seats: [{ kind: 'me' }, IDLE_BOT, IDLE_BOT],
    });
    const graces = await join(grace, id);
    await graces.send({ type: 'ready' });
    await winHand(graces);
    await api(grace).setSeat(id, 2, { kind: 'open' });
    await graces.send({ type: 'ready' });

    const page = await visit(undefined, `/j/${code}`, SMALL_PHONE);
    await page.getByLabel('Your name').fill('Easy bot 1');
    await button(page, 'Save').tap();
    const namesakes = sheet(page).getByRole('rowheader').filter({ hasText: 'Easy bot 1' });
    await eventually(async () => expect(await namesakes.count()).toBe(2));
    expect(await namesakes.getByRole('img', { name: 'House bot' }).count()).toBe(1);
    expect((await viewOf(id)).hand).toBe(1);
    await expectAccessible(page);
    await button(page, 'Next hand').tap();
    await heading(page, 'Hand 2 · to 100').waitFor();
    expect(await page.getByRole('img', { name: 'House bot' }).count()).toBe(1);
  });

  it('seats a visitor with no account who was watching, and keeps the name that they type without saving', async () => {
    const grace = await server.signUp('Grace');
    const { id } = await server.createMatch(grace, {
      ...SHORT_DEAL,
      seats: [{ kind: 'me' }, { kind: 'open' }, IDLE_BOT],
    });
    async function comeIn(page, way, name, wayOn) {
      let renames = 0;
      page.on('request', (request) => request.method() === 'PATCH' && renames++);
      await button(page, way).click();
      await page.getByLabel('Your name').fill(name);
      await button(page, wayOn).click();
      await button(page, 'Stock').waitFor();
      await graces.until(({ seats }) => seats.some(({ players }) => players[0].name === name));
      expect(renames).toBe(1);
    }
    const graces = await join(grace, id);
    await graces.send({ type: 'ready' });
    const early = await visit(undefined, `/m/${id}`);
    await comeIn(early, 'Sit here', 'Ada', 'I’m ready');

    await winHand(graces);
    await api(grace).setSeat(id, 2, { kind: 'open' });
    await graces.send({ type: 'ready' });
    await button(early, 'Next hand').click();
    await comeIn(await visit(undefined, `/m/${id}`, SMALL_PHONE), 'Take the open place', 'Ben', 'Next hand');
  });

  it('shows a refused rule beside its field, and takes back ready with a new handicap', async () => {
    browser.tolerate(/status of 400/);
    const { id: played, grace, graces } = await start(SHORT_DEAL);
    await winHand(graces);
    const { id } = await server.createMatch(grace, {
      deal: { matchId: played, hand: 1 },
      seats: [{ kind: 'me' }, { kind: 'open' }],
    });
    const page = await visit(grace, `/m/${id}`, SMALL_PHONE);
    await button(page, 'House rules').tap();
    await page.getByLabel('Jokers').tap();
    const refusal = page.getByRole('dialog').locator('label:has-text("Jokers") + .failure');
    expect(await refusal.textContent()).toBe('Jokers must be off to play this deal again.');
    await button(page, 'Close').tap();

    await button(page, 'I’m ready').tap();
    await button(page, 'I’m not ready').waitFor();
    await page.getByLabel('Seat 2, handicap').selectOption('3');
    await button(page, 'I’m ready').waitFor();
  });

  it('lists every table of one’s own, however many newer matches there are', async () => {
    const grace = await server.signUp('Grace');
    const open = (title, first = 'me') =>
      server.createMatch(grace, { title, seats: [{ kind: first }, { kind: 'open' }] });
    await open('Only hosted', 'open');
    for (let table = 1; table <= 7; table++) await open(`Table ${table}`);
    for (let newer = 0; newer < 20; newer++) await api(grace).endMatch((await open('Over')).id);
    const page = await visit(grace, '/');
    await button(page, 'Show 2 more').click();
    await page.getByRole('link', { name: 'Return: Only hosted' }).waitFor();
    expect(await page.getByRole('link', { name: /^Return/ }).count()).toBe(8);
  });
});
