import { readFile } from 'node:fs/promises';
import { expect, it } from '@jest/globals';
import { autoplay } from '@nertz/client';
import { parse } from 'csv-parse/sync';
import { eventually } from '../e2e/server.js';
import { choose } from '../faults/choose.js';
import { button, describeInBrowser, expectAccessible, PHONE } from './browser.js';
import { heading, IDLE_BOT, playOn, sheet, useTables } from './tables.js';

const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };
/** Whatever the deal, a hand ends within a few resets of the stocks. */
const BRIEF = {
  hands: 1,
  breakMs: 0,
  rules: { nertzPileSize: 1, autoCall: true, countdownMs: 0, idleResetMs: 1000 },
};

const link = (page, name) => page.getByRole('link', { name, exact: true });
const says = (page, text) => page.getByText(text).first().waitFor();
const inDialog = (page, title) => page.getByRole('dialog', { name: title, exact: true });
const namesIn = (page, table) => page.getByRole('table', { name: table }).getByRole('link').allTextContents();
const overflowOf = (page) =>
  page.evaluate(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return { across: scrollWidth - clientWidth, down: scrollHeight - clientHeight };
  });

async function csvOf(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), link(page, 'Download CSV').click()]);
  return parse(await readFile(await download.path()), { bom: true, columns: true });
}

async function enter(page, name) {
  if (name !== undefined) await page.getByLabel('Your name').fill(name);
  await button(page, 'Enter').click();
  await heading(page, 'You have entered').waitFor();
}

describeInBrowser('tournaments in browsers', () => {
  const { server, browser, api, visit, join } = useTables();

  it('take six players through two rounds, of whom one comes late and one walks away', async () => {
    const [host, di] = [await server.signUp('Host'), await server.signUp('Di')];
    const { tournaments } = api(host);
    const { id, code } = await tournaments.create({ ...BRIEF, title: 'Friday', rounds: 2 });
    const [ada, bo, cy, walker] = await Promise.all(
      ['Ada', '<b>Bo</b>', 'Cy', 'Walker'].map(async (name) => {
        const page = await visit(undefined, `/t/${code}`, NARROW);
        await enter(page, name);
        return page;
      }),
    );
    const dis = await visit(di, `/t/${code}`, NARROW);
    await enter(dis);
    await link(bo, 'Leaderboard').click();
    const early = [ada, bo, cy, walker, dis];
    for (const { playerId } of (await tournaments.get(id)).entrants)
      await eventually(async () => expect((await api(host).getPlayer(playerId)).online).toBe(true));
    await tournaments.start(id);
    await tournaments.pause(id);
    for (const page of early) await heading(page, 'Round 1, table 1').waitFor();

    // The latecomer has only the code.
    browser.tolerate(/status of 404/);
    const late = await visit(undefined, '/', NARROW);
    await late.getByLabel('Invite code').fill(code.toLowerCase());
    await button(late, 'Join').click();
    await says(late, 'you can play from round 2');
    await enter(late, 'Late');
    await link(late, 'Watch: Table 1').click();
    await Promise.all(early.map((page) => button(page, 'I’m ready').click()));
    await Promise.all(early.map(playOn));
    await says(sheet(cy), /^Your score for the round is/);
    expect(await button(cy, 'Rematch').count()).toBe(0);
    await link(ada, 'Standings').click();
    await says(ada, 'Round 2 is held');
    await says(ada, /After round 1, you are \d/);
    await expectAccessible(ada);

    const solo = await server.createMatch(di, { seats: [{ kind: 'me' }, IDLE_BOT] });
    await dis.goto(`${server.url}/m/${solo.id}`);
    await button(dis, 'I’m ready').click();
    await button(dis, 'Stock').waitFor();
    await tournaments.resume(id);
    const seated = (page) => page.getByRole('heading', { name: /^Round 2, table [12]$/ }).waitFor();
    for (const page of [ada, bo, cy, walker, late]) await seated(page);
    // Only the one who is playing a hand stays where they are, even through a reload.
    await button(dis, '1 invitation').waitFor();
    await dis.reload();
    await button(dis, '1 invitation').click();
    expect(dis.url()).toContain(solo.id);
    await link(dis, 'Go').click();
    await Promise.all([...early, late].map((page) => button(page, 'I’m ready').click()));
    await heading(walker, 'Hand 1 of 1').waitFor();
    await walker.context().close();
    await Promise.all([ada, bo, cy, dis, late].map(playOn));

    await link(late, 'Standings').click();
    await heading(late, 'Final standings').waitFor();
    await says(late, 'It finished after 2 rounds.');
    const { items } = await tournaments.getStandings(id);
    const names = items.map(({ name }) => name);
    expect(names.toSorted()).toEqual(['<b>Bo</b>', 'Ada', 'Cy', 'Di', 'Late', 'Walker']);
    expect(await namesIn(late, 'Standings')).toEqual(names);
    expect((await csvOf(late)).map(({ name }) => name)).toEqual(names);
    expect(await late.getByRole('row', { name: 'Late' }).getByText('missed').count()).toBe(1);
    expect((await overflowOf(late)).across).toBe(0);
    await late.getByLabel('Round', { exact: true }).selectOption('Round 1');
    await link(late, 'Replay: Table 1').click();
    await late.waitForURL(`**/m/${(await tournaments.get(id)).tables[0].matchId}/replay*`);
  });

  it('are run from the organiser’s page', async () => {
    const page = await browser.open({ timezoneId: 'Asia/Kolkata' });
    // A table's time limit is ten minutes away at the least, so this page is told of an earlier one.
    await page.routeWebSocket(/socket\.io/, (socket) =>
      socket
        .connectToServer()
        .onMessage((message) =>
          socket.send(String(message).replace(/"endsAt":\d+/, `"endsAt":${Date.now() + 100_000}`)),
        ),
    );
    await page.goto(server.url);
    await link(page, 'Run a tournament').click();
    await page.getByLabel('Your name').fill('Grace');
    await page.getByLabel('Title').fill('Club night');
    await page.getByLabel('Rounds', { exact: true }).selectOption('2');
    await page.getByText('More options').click();
    const date = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
    await page.getByLabel('Start time').fill(`${date}T19:30`);
    await page.getByLabel('List this tournament').check();
    await page.getByText('House rules').click();
    await page.getByLabel('The Nertz pile has').selectOption('15 cards');
    await expectAccessible(page);
    await button(page, 'Create the tournament').click();
    const code = (await page.getByLabel('Invite link', { exact: true }).inputValue()).split('/t/')[1];
    expect(await button(page, 'Start').isDisabled()).toBe(true);
    const [kid, pest] = [await server.signUp('Kid'), await server.signUp('Pest')];
    const { tournaments } = api(kid);
    expect(await tournaments.get(code)).toMatchObject({
      organiserName: 'Grace',
      rounds: 2,
      visibility: 'public',
      startsAt: Date.parse(`${date}T14:00Z`),
      rules: { nertzPileSize: 15 },
    });

    for (const player of [kid, pest]) await api(player).tournaments.enter(code);
    await button(page, 'Players').click();
    await page.getByLabel('Handicap for Kid').selectOption('7 cards');
    await button(page, 'Remove Pest').click();
    await button(page, 'Remove').click();
    await button(page, 'Remove Pest').waitFor({ state: 'detached' });
    await expectAccessible(page);
    await button(page, 'Close').click();
    await says(page, 'Handicap: 7 cards');
    await enter(page);

    // Kid has never been online, so there is nobody to seat Grace with.
    await button(page, 'Start').click();
    await button(page, 'Hold the next round').click();
    await says(page, 'Round 1 is held');
    await button(page, 'Add a round').click();
    await says(page, '3 rounds of 3 hands');
    await button(page, 'Edit').click();
    await page.getByLabel('Title').fill('Supper club');
    await page.getByLabel('Break between rounds').selectOption('10 minutes');
    await button(page, 'Save').click();
    await heading(page, 'Supper club').waitFor();
    await button(page, 'Resume').click();
    await says(page, 'Waiting for two players');

    const kids = await visit(kid, '/');
    await Promise.all([page, kids].map((each) => button(each, 'I’m ready').click()));
    await heading(kids, 'Hand 1 of 3').waitFor();
    await says(page, /^Ends in \d:\d\d$/);
    await button(kids, 'Menu').click();
    await says(kids, 'If you leave, a bot plays your cards');
    for (const name of ['Offer to end', 'End']) expect(await button(kids, name).count()).toBe(0);
    await button(kids, 'Resign').click();
    await says(inDialog(kids, 'Resign?'), 'You give up this round');
    await button(page, 'Menu').click();
    await link(page, 'Leave').click();
    await button(page, 'End').click();
    await says(page, 'Round 1 is still in play: its tables stop, and it does not count.');
    await button(page, 'Cancel').click();
    await link(page, 'Go to your table').click();
    await button(page, 'Menu').click();
    await button(page, 'End').click();
    await button(page, 'End the match').click();
    await link(page, 'Standings').click();
    await says(page, /^Round 2 begins in \d+:\d\d$/);

    await link(kids, 'Nertz, first page').click();
    await link(kids, 'View: Supper club').click();
    await button(kids, 'Withdraw').click();
    await button(inDialog(kids, 'Withdraw?'), 'Withdraw').click();
    await says(page, 'Withdrawn');
    await button(page, 'End').click();
    await button(page, 'End the tournament').click();
    await heading(kids, 'Final standings').waitFor();
  });

  it('fit a projector, however many enter', async () => {
    const host = await server.signUp('Host');
    const { code } = await api(host).tournaments.create({ title: 'Open day' });
    const page = await visit(undefined, `/t/${code}`, PROJECTOR);
    await link(page, 'Big screen').click();
    for (let count = 1; count <= 64; count++)
      await api(await server.signUp(`A rather long name, number ${count}`)).tournaments.enter(code);
    await says(page, /^64 entrants · page \d of 2$/);
    await page.getByRole('img', { name: 'The invite link as a QR code' }).waitFor();
    expect(await overflowOf(page)).toEqual({ across: 0, down: 0 });
    const size = await page
      .getByRole('listitem')
      .first()
      .evaluate((row) => getComputedStyle(row).fontSize);
    expect(parseFloat(size)).toBeGreaterThanOrEqual(30);
    await expectAccessible(page);
  });

  it('add up to a league, of all nights or of the best', async () => {
    const league = 'Winter/26 & 100%';
    const [ada, bot] = [await server.signUp('Ada'), await server.signUp('Robo', 'bot')];
    const inboxes = [ada, bot].map((player) => api(player).openInbox());
    const { tournaments } = api(ada);
    await eventually(() => inboxes.forEach((inbox) => expect(inbox.snapshot().status).toBe('connected')));
    let night;
    for (const title of ['January', 'February']) {
      const { id } = await tournaments.create({ ...BRIEF, title, rounds: 1, league });
      for (const player of [ada, bot]) await api(player).tournaments.enter(id);
      const [{ matchId }] = (await tournaments.start(id)).tables;
      await Promise.all(
        [ada, bot].map(async (player) => autoplay(await join(player, matchId), choose, { paceMs: 1 })),
      );
      await eventually(async () => expect((await tournaments.get(id)).status).toBe('finished'));
      night = id;
    }
    for (const inbox of inboxes) inbox.close();

    const page = await visit(ada, `/t/${night}`, NARROW);
    await link(page, `League: ${league}`).click();
    await link(page, 'Night 1: January').waitFor();
    await page.getByLabel('Nights that count').selectOption('Best 1');
    await eventually(async () => expect(await page.locator('td s').count()).toBe(2));
    const { items } = await tournaments.getLeague(ada.id, league, { best: 1 });
    expect(await namesIn(page, 'Season')).toEqual(items.map(({ name }) => name));
    expect((await csvOf(page)).map(({ score }) => Number(score))).toEqual(items.map(({ score }) => score));
    expect(await page.getByRole('table').getByRole('img', { name: 'A player’s own bot' }).count()).toBe(1);
    expect((await overflowOf(page)).across).toBe(0);
    await expectAccessible(page);
    await link(page, 'Run another night').click();
    expect(await page.getByLabel('League').inputValue()).toBe(league);
  });
});
