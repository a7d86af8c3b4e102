import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, it } from '@jest/globals';
import { NertzClient } from '@nertz/client';
import type { Page } from 'playwright-core';
import { cardName } from '../../apps/web/src/cards/card-names.js';
import { fold } from '../../libs/domain/src/index.js';
import { toNdjson } from '../../libs/protocol/src/index.js';
import { eventsOf, useArchive } from '../e2e/analytics-archive.js';
import { eventually, useServer } from '../e2e/server.js';
import { button, describeInBrowser, expectAccessible, PHONE, useBrowser } from './browser.js';

const MARKUP = '<img src=x> & Ben';
const NO_SUCH_ID = '00000000-0000-4000-8000-000000000000';

const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const cellsOf = (within, row: string) =>
  within.getByRole('row', { name: row }).getByRole('cell').allTextContents();

/** What the viewer's link to the present moment says. */
async function positionOf(page: Page) {
  const { searchParams } = new URL(
    await page.getByRole('textbox', { name: 'Link to this moment' }).inputValue(),
  );
  return Object.fromEntries([...searchParams].map(([key, value]) => [key, Number(value)]));
}
const expectPosition = (page: Page, position) =>
  eventually(async () => expect(await positionOf(page)).toMatchObject(position));

async function expectTidy(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
  await expectAccessible(page);
}

/** Makes any move of the first seat with the keys, once the table takes them. */
async function makeMove(page: Page, { seats: [{ nertz, waste, work }] }, move) {
  await button(page, 'Stock').waitFor();
  if (move.card === undefined) return page.keyboard.press(move.type === 'turn' ? 's' : 'n');
  const from = work.findIndex((pile) => pile.includes(move.card));
  const key = { [nertz.top]: 'q', [waste.top]: 'w' }[move.card] ?? `Digit${from + 1}`;
  const depth = from === -1 ? 1 : work[from].length - work[from].indexOf(move.card);
  for (let taken = 0; taken < depth; taken++) await page.keyboard.press(`Shift+${key}`);
  return page.keyboard.press(move.type === 'play' ? 'f' : `Digit${move.pile + 1}`);
}

describeInBrowser('studying a match', () => {
  const server = useServer();
  const archive = useArchive(server);
  const browser = useBrowser();
  let ada, ben, match, duel, report;
  const get = async (path) => (await server.http.get(path).expect(200)).body;
  async function visit(path: string, options = {}) {
    const page = await browser.open({ player: ada, reducedMotion: 'reduce', ...options });
    await page.goto(server.url + path);
    return page;
  }

  beforeAll(async () => {
    [ada, ben] = [await server.signUp('Ada'), await server.signUp(MARKUP)];
    match = await archive.add([ada, ben, 'easy', 'medium'], '2026-03-02', { rules: { targetScore: 40 } });
    duel = await archive.add([ada, await server.signUp('greedy.py', 'bot')], '2026-03-04');
    await archive.release();
    report = await eventually(() => get(`/v1/matches/${match.id}/analysis`));
  });

  it('steps, jumps, scrubs and plays through a replay, and links to any moment', async () => {
    const [first, second] = eventsOf('HandDealt', match);
    const page = await visit(`/m/${match.id}/replay`);
    await expectPosition(page, { seq: first.seq, seat: 0 });
    await button(page, 'Step forward').click();
    await page.keyboard.press('ArrowRight');
    await expectPosition(page, { seq: first.seq + 2 });
    await page.keyboard.press('Shift+ArrowRight');
    await expectPosition(page, {
      seq: match.log.find(({ seq, seat }) => seq > first.seq + 2 && seat === 0).seq,
    });
    await page.keyboard.press('End');
    await expectPosition(page, { seq: eventsOf('HandEnded', match)[0].seq });
    await button(page, 'Next hand').click();
    await page.getByRole('slider').fill('40');
    await button(page, `Follow ${MARKUP}`).click();
    await page.keyboard.press('x');
    const seq = second.seq + 40;
    await page.waitForURL(`${server.url}/m/${match.id}/replay?seq=${seq}&seat=1&xray=1`);

    await page.reload();
    await expectPosition(page, { seq, seat: 1, xray: 1 });
    const { nertz, stock, waste } = fold(match.log.slice(0, seq)).piles[1];
    const hidden = [...nertz.slice(0, -1).toReversed(), ...stock.toReversed(), ...waste.slice(0, -1)];
    expect(await region(page, 'X-ray').locator('.unseen').allTextContents()).toEqual(
      hidden.map((card) => `${cardName(card)}, `),
    );
    await expectTidy(page);

    await page.getByRole('combobox', { name: 'Speed' }).selectOption('8');
    await button(page, 'Play').click();
    await eventually(async () => expect((await positionOf(page)).seq).toBeGreaterThan(seq + 5));
    await button(page, 'Pause').click();
    await button(page, 'Play').waitFor();
  });

  it('downloads a replay, opens it however it was saved, and says what is wrong with a bad file', async () => {
    const page = await visit(`/m/${match.id}/replay?seq=soon&seat=99`);
    await expectPosition(page, { seq: eventsOf('HandDealt', match)[0].seq, seat: 0 });
    // By key, because the key moments may arrive and move the button in the middle of a click.
    await button(page, 'Verify').press('Enter');
    await page.getByText(`Verified: ${match.log.length} events`).waitFor();
    await page.getByText('does not prove its names').waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      link(page, 'Download').press('Enter'),
    ]);
    const text = await readFile(await download.path(), 'utf8');
    const replay = JSON.parse(text);
    expect(replay.events).toEqual(match.log);

    await page.goto(`${server.url}/replay`);
    const choose = (name, content) =>
      page
        .getByLabel('Choose a file')
        .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
    const [ended] = eventsOf('HandEnded', match);
    const forged = structuredClone(replay);
    forged.events[ended.seq - 1].scores[0].points++;
    for (const [name, content, cause] of [
      ['notes.txt', 'Dear diary', 'not a replay'],
      ['summary.json', JSON.stringify(replay.match), 'It is not a replay. Save one'],
      ['bare.json', JSON.stringify({ ...replay, match: {} }), 'It is damaged, or'],
      ['half.json', text.slice(0, 5000), 'cut short'],
      ['blanks.json.gz', gzipSync(' '.repeat(1e7)), 'over 1 MB'],
      ['forged.json', JSON.stringify(forged), `breaks the rules at event ${ended.seq},`],
    ] as const) {
      await choose(name, content);
      expect(await page.getByText(`${name} cannot be opened`).textContent()).toContain(cause);
    }
    const swapped = toNdjson(replay).replaceAll(/"Ada"|"<img.*?"/g, (name) =>
      JSON.stringify(name === '"Ada"' ? MARKUP : 'Ada'),
    );
    await choose('match.ndjson.gz', gzipSync(swapped));
    await page.getByText(/every deal matches the seed.*does not prove its names/).waitFor();
    await button(page, 'Next hand').click();
    await page.getByRole('status').getByText('Hand 2 is dealt').waitFor();
  });

  it('checks every replay in a file, and opens the one that is chosen', async () => {
    const [first, last] = [
      await get(`/v1/matches/${match.id}/replay`),
      await get(`/v1/matches/${duel.id}/replay`),
    ];
    const forged = { ...first, match: { ...first.match, createdAt: 9e15 } };
    const page = await visit('/replay');
    const buffer = Buffer.from([first, forged, last].map(toNdjson).join(''));
    await page.getByLabel('Choose a file').setInputFiles({ name: 'season', mimeType: 'text/plain', buffer });
    const list = region(page, '3 replays: 1 cannot be opened');
    await list.getByText('does not prove its names').waitFor();
    expect(await list.getByRole('listitem').allTextContents()).toEqual([
      expect.stringMatching(/VerifiedWatch$/),
      expect.stringMatching(/Its summary does not agree with its moves\.$/),
      expect.stringMatching(/^3\. Ada, greedy\.py.*VerifiedWatch$/),
    ]);
    await expectTidy(page);
    await button(page, 'Watch replay 3').click();
    await button(page, 'Follow greedy.py').waitFor();
    await button(page, 'Back to the list').dblclick();
    await button(page, 'Watch replay 1').click();
    await button(page, `Follow ${MARKUP}`).waitFor();
    await page.goBack();
    await list.waitFor();
  });

  it('shows the report on a phone, and opens a key moment with the better move', async () => {
    const player = report.players.findLast(({ keyMoments }) => keyMoments.length > 0);
    const [moment] = player.keyMoments;
    const races = report.hands.flatMap((hand) => hand.races);
    const page = await visit(`/m/${match.id}/report`, { ...PHONE, colorScheme: 'dark' });
    await region(page, 'Measures').waitFor();
    expect(await cellsOf(page, 'Played to the middle')).toEqual(
      report.players.map(({ measures }) => String(measures.cardsPlayed)),
    );
    const sums = await region(page, 'Deal, speed and choices').getByRole('listitem').allTextContents();
    for (const [seat, { lead, parts }] of report.seats.entries()) {
      const [deal, speed, choices, all] = sums[seat]
        .replaceAll('−', '-')
        .match(/-?\d+\.\d/g)
        .map(Number);
      const errors = [deal - parts.deal, speed - parts.speed, all - lead];
      expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.051);
      expect(deal + speed + choices).toBeCloseTo(all);
    }
    expect(await region(page, 'What to work on').textContent()).toBe(
      `For Ada${report.players[0].takeaway.sentence}`,
    );
    expect(sums[1]).toContain(MARKUP);
    await region(page, 'Races').locator('summary').first().click();
    const [winner, loser] = await region(page, 'Races')
      .locator('[open] tbody td:nth-of-type(1)')
      .allTextContents();
    expect([Number(winner), Number(loser)]).toEqual([0, races[0].marginMs]);
    await expectTidy(page);

    await page.getByLabel('Player', { exact: true }).selectOption({ label: player.name });
    await page.getByRole('button', { name: moment.sentence }).first().click();
    await page.getByRole('note', { name: 'Key moment' }).getByText(moment.sentence).waitFor();
    await expectPosition(page, { seq: moment.seq - 1, seat: moment.seat });
    const card = page.locator(`[data-sprite="${moment.seat}:${moment.better.card}"]`);
    await eventually(async () => {
      const [ring, { x, y }] = [
        await page.locator('.move-marks .better rect').boundingBox(),
        await card.boundingBox(),
      ];
      expect(Math.hypot(ring.x - x, ring.y - y)).toBeLessThan(10);
    });
    await expectTidy(page);

    const waiter = report.players.find(({ hesitations }) => hesitations.length > 0);
    const [wait] = waiter.hesitations;
    await page.goto(`${server.url}/m/${match.id}/report?player=${waiter.playerId}`);
    await region(page, 'Hesitations').getByRole('button').first().click();
    await page.getByRole('note', { name: 'Key moment' }).getByText(wait.sentence).waitFor();
    await expectPosition(page, { seq: wait.seq - 1, seat: waiter.seat });
  });

  it('plays a deal again with the chosen seat’s cards, unrated', async () => {
    const page = await visit(`/m/${match.id}/report`, { player: undefined });
    await page.getByRole('navigation', { name: 'Hands' }).getByRole('link', { name: 'Hand 2' }).click();
    await page.getByRole('heading', { name: 'Report on hand 2' }).waitFor();
    const chart = region(page, 'The Nertz piles').locator('.chart');
    await chart.hover({ position: { x: 5, y: 100 } });
    await eventually(async () =>
      expect(await chart.locator('.readout b').allTextContents()).toEqual(['13', '13', '13', '13']),
    );
    await page.getByLabel('Player', { exact: true }).selectOption({ label: MARKUP });
    await button(page, 'Play this deal again').click();
    const { nertz, work } = eventsOf('HandDealt', match)[1].layouts[1];
    for (const card of [nertz.at(-1), ...work.flat()]) await button(page, cardName(card)).waitFor();
    const again = await get(`/v1/matches/${page.url().split('/').at(-1)}`);
    expect(again).toMatchObject({ rated: false, rules: { maxHands: 1 } });
    expect(again.seats.map(({ players }) => players[0].bot)).toEqual(['medium', null, 'easy', 'medium']);
  });

  it('reports on a hand without leaving the seat, and links from the result', async () => {
    const host = await server.signUp('Cy');
    const fast = { kind: 'bot', level: 'hard', paceMs: 0 };
    const rules = { countdownMs: 0, nertzPileSize: 1 };
    const { id } = await server.createMatch(host, {
      seed: 'study',
      rules,
      seats: [{ kind: 'me' }, fast, fast],
    });
    const page = await visit(`/m/${id}`, { player: host });
    await eventually(async () =>
      expect((await get(`/v1/matches/${id}/view`)).seats[0].players[0].present).toBe(true),
    );
    await server.as(host).post(`/v1/matches/${id}/start`).expect(200);
    const pressTwice = (name) => button(page, name).evaluate((element) => [element.click(), element.click()]);
    await pressTwice('Report');
    let sockets = 0;
    page.on('websocket', () => sockets++);
    await region(page, 'The Nertz piles').waitFor();
    await expectAccessible(page);
    await button(page, 'Watch the replay').click();
    await page.getByRole('slider').press('End');
    await page.getByRole('status').getByText('called Nertz').waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('slider').waitFor({ state: 'detached' });
    await pressTwice('Back to the table');
    await button(page, 'Report').click();
    await button(page, 'Back to the table').dblclick({ delay: 50 });
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await button(page, 'Next hand').waitFor();
    expect([page.url(), sockets]).toEqual([`${server.url}/m/${id}`, 0]);

    await server.as(host).post(`/v1/matches/${id}/end`).expect(200);
    await link(page, 'Report').click();
    await page.getByRole('heading', { name: 'Report on hand 1' }).waitFor();
  });

  it('leads from the leaderboard to a profile, its filters and its matches', async () => {
    const [{ items }, { rating }] = [await get('/v1/leaderboard'), await get(`/v1/players/${ada.id}`)];
    const page = await visit('/', PHONE);
    await link(page, 'Leaderboard').click();
    const names = page.getByRole('table', { name: 'Leaderboard' }).getByRole('link');
    await link(page, MARKUP).waitFor();
    expect(await names.allTextContents()).toEqual(items.map(({ name }) => name));
    await expectTidy(page);
    await page.getByRole('radio', { name: 'Players’ bots' }).click();
    await eventually(async () => expect(await names.allTextContents()).toEqual(['greedy.py']));

    await link(page, 'Profile').click();
    await page.getByText(`Rating: ${rating.rating}`).first().waitFor();
    await region(page, 'Matches').getByRole('listitem').nth(1).waitFor();
    const { groups } = await get(`/v1/players/${ada.id}/analytics?groupBy=opponent`);
    const { ahead, behind } = groups.find(({ key }) => key === ben.id);
    expect((await cellsOf(region(page, 'Head to head'), MARKUP))[0]).toBe(`${ahead} – ${behind}`);
    await expectTidy(page);
    await page.getByLabel('Table', { exact: true }).selectOption({ label: '2 seats' });
    await link(page, MARKUP).waitFor({ state: 'detached' });
    await page.getByLabel('Table', { exact: true }).selectOption({ label: '8 seats' });
    await page.getByText('No hand fits these filters').waitFor();
    await page.getByLabel('Table', { exact: true }).selectOption({ label: '4 seats' });
    await link(page, MARKUP).waitFor();
    await page.getByRole('link', { name: `Replay: Against ${MARKUP}` }).click();
    await page.getByRole('slider').waitFor();
    expect(page.url()).toContain(`/m/${match.id}/replay`);
  });

  it('coaches a player on their profile, and drills a miss until it is found', async () => {
    const cy = await server.signUp('Cy');
    const plan = { seed: 'coached', rules: { nertzPileSize: 5, targetScore: 500, maxHands: 5 } };
    await archive.add([cy, 'medium'], '2026-03-06', plan, 'easy');
    await archive.release();
    const api = new NertzClient({ url: server.url, token: cy.token });
    const page = await visit('/players/me', { ...PHONE, player: cy });
    const { focus, leaks } = await api.getCoach();
    const coach = region(page, 'What should I work on?');
    await coach.getByText(`It costs you ${focus.cost.toFixed(1)} points a hand. ${focus.advice}`).waitFor();
    await coach.getByText('A comparison needs 5 other people').waitFor();
    const { matchId, seq } = leaks.find(({ example }) => example !== null).example;
    expect(await link(page, 'See it').first().getAttribute('href')).toBe(
      `/m/${matchId}/replay?seq=${seq - 1}&seat=0`,
    );
    await expectTidy(page);

    await eventually(async () => expect((await api.getDrills()).pending).toBe(0));
    const [{ view }] = (await api.getDrills()).items;
    const { players } = (await api.getReport(view.matchId, { hand: view.hand })).hands[0];
    const { made, better } = players[0].keyMoments.find((moment) => moment.seq === view.seq + 1);
    await link(page, 'Drills').click();
    await page.getByText('from your own hands').waitFor();
    await button(page, 'Start').click();
    await makeMove(page, view, made);
    await page.getByRole('heading', { name: 'Missed' }).waitFor();
    await page.getByText(/Yours costs \d+\.\d points/).waitFor();
    await expectTidy(page);
    await button(page, 'Stop').click();
    await region(page, '0 of 1 right').waitFor();
    await page.getByText('The next round has 1 to try again').waitFor();
    await button(page, 'Start').click();
    await makeMove(page, view, better);
    await page.getByRole('heading', { name: 'Right' }).waitFor();
    await button(page, 'Stop').click();
    await region(page, '1 of 1 right').getByRole('link', { name: 'See the replay' }).click();
    await expectPosition(page, { seq: view.seq, seat: 0 });
  });

  it('says so where there is nothing to show', async () => {
    browser.tolerate(/404/);
    const newcomer = await server.signUp('Di');
    const { id } = await server.createMatch(newcomer, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    const page = await browser.open({ player: newcomer });
    for (const [path, words] of [
      ['/players/me', 'appear after the first hand'],
      ['/players/me', 'The coach needs 5 hands'],
      ['/drills', '10 from simulated hands'],
      [`/m/${id}/replay`, 'Nothing to replay'],
      [`/m/${id}/report`, 'Nothing to report'],
      [`/m/${NO_SUCH_ID}/replay`, 'no such match'],
      [`/players/${NO_SUCH_ID}`, 'no such player'],
    ]) {
      await page.goto(server.url + path);
      await page.getByText(words).waitFor();
      expect(await page.getByRole('alert').count()).toBe(0);
    }
  });
});
