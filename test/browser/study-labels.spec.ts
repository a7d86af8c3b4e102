import { beforeAll, expect, it } from '@jest/globals';
import type { Locator, Page } from 'playwright-core';
import { useArchive } from '../e2e/analytics-archive.js';
import { eventually, useServer } from '../e2e/server.js';
import { button, describeInBrowser, useBrowser } from './browser.js';

const rules = { maxHands: 1, nertzPileSize: 3 };

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const matchRows = (page: Page) => region(page, 'Matches').getByRole('listitem');
const expectCount = (rows: Locator, count: number) =>
  eventually(async () => expect(await rows.count()).toBe(count));

/** Each label's bot marks, by what they are called. */
async function marksIn(labels: Locator) {
  await labels.first().waitFor();
  return labels.evaluateAll((all) =>
    all.map((label) => [...label.querySelectorAll('[role=img]')].map(({ title }) => title).join()),
  );
}
const groupsIn = (select: Locator) =>
  select.evaluate(({ options }) => [...options].map(({ parentElement }) => parentElement.label));

describeInBrowser('what the study pages say of whose, when and what kind', () => {
  const server = useServer();
  const archive = useArchive(server);
  const browser = useBrowser();
  let ada, impostor, program, mixed, partnered, practice;
  async function visit(path: string, options = {}) {
    const page = await browser.open({ player: ada, ...options });
    await page.goto(server.url + path);
    return page;
  }

  beforeAll(async () => {
    ada = await server.signUp('Ada');
    [impostor, program] = [await server.signUp('Easy bot 1'), await server.signUp('greedy.py', 'bot')];
    mixed = await archive.add([ada, impostor, 'easy', program], '2026-03-03T02:00Z', { rules });
    const partners = [ada, impostor].map((account) => ({
      kind: 'player',
      account: { kind: 'human', ...account },
    }));
    const seats = [{ places: partners }, { places: [{ kind: 'bot', level: 'easy' }] }];
    partnered = await archive.add([ada, 'easy'], '2026-03-03T03:00Z', { rules, seats });
    practice = await archive.add([ada, 'easy'], '2026-03-05', { rules, seeded: true });
    await archive.add([ada, program], '2026-03-03T04:00Z');
    await archive.release();
  });

  it('charts and lists an evening in America under its own day, even in a zone that the server lacks', async () => {
    browser.tolerate(/400/);
    const page = await visit('/players/me', { timezoneId: 'America/Los_Angeles' });
    const trend = region(page, 'Trend').locator('figcaption');
    expect(await trend.textContent()).toContain('(2 Mar)');
    await matchRows(page)
      .last()
      .getByText(/\b2\sMar\s2026/)
      .waitFor();
    await page.route(/timeZone=America/, (route) =>
      route.continue({ url: route.request().url().replace('America', 'Atlantis') }),
    );
    await page.reload();
    expect(await trend.textContent()).toContain('(2 Mar)');
  });

  it('narrows a profile’s matches by its filter, which a link and Back keep', async () => {
    const page = await visit('/players/me?seats=2&days=soon');
    await expectCount(matchRows(page), 3);
    await field(page, 'Rivals').selectOption({ label: 'People' });
    await page.getByText('No match fits these filters').waitFor();
    await field(page, 'Table').selectOption({ label: 'Any' });
    await matchRows(page).getByRole('link', { name: 'Report' }).click();
    await page.waitForURL(`**/m/${mixed.id}/report?player=${ada.id}`);
    await page.goBack();
    await expectCount(matchRows(page), 1);
    expect(page.url()).toBe(`${server.url}/players/${ada.id}?rivals=human`);
    await field(page, 'Period').selectOption({ label: 'Last 7 days' });
    await page.getByText('No match fits these filters').waitFor();
  });

  it('keeps the player in a report’s address, and says whose each of a partner’s figures is', async () => {
    const page = await visit(`/m/${partnered.id}/report`);
    await page.waitForURL(`**/report?player=${ada.id}`);
    await field(page, 'Player').selectOption(impostor.id);
    await page.waitForURL(`**player=${impostor.id}`);
    await page.reload();
    await region(page, 'Measures').waitFor();
    expect(await page.getByRole('term').allTextContents()).toEqual(
      ['Lead', 'Deal', 'Speed', 'Choices'].map((figure) => `${figure}The whole seat`),
    );
    expect(await region(page, 'What to work on').textContent()).toMatch(/^For Easy bot 1/);
  });

  it('marks practice in the list, the report and the replay', async () => {
    const page = await visit('/players/me');
    const tag = page.getByText('Practice', { exact: true });
    await matchRows(page).first().locator(tag).waitFor();
    expect(await tag.count()).toBe(1);
    await page.goto(`${server.url}/m/${practice.id}/report`);
    await tag.waitFor();
    await page.goto(`${server.url}/m/${practice.id}/replay`);
    await tag.waitFor();
    await button(page, 'Verify').press('Enter');
    await page.getByText('This was practice: its host chose the cards').waitFor();
  });

  it('marks bots, and not a person who takes a bot’s name', async () => {
    const [house, own] = ['House bot', 'A player’s own bot'];
    const groups = ['People', 'People', 'House bots', 'Players’ own bots'];
    const page = await visit(`/m/${mixed.id}/report`);
    for (const labels of [
      region(page, 'Deal, speed and choices').getByRole('listitem'),
      region(page, 'The Nertz piles').getByRole('listitem'),
      region(page, 'Measures').locator('thead .named'),
    ]) {
      expect(await marksIn(labels)).toEqual(['', '', house, own]);
    }
    expect(await groupsIn(field(page, 'Player'))).toEqual(groups);
    await page.goto(`${server.url}/m/${mixed.id}/replay`);
    expect(await groupsIn(field(page, 'Seat'))).toEqual(groups);

    await page.goto(`${server.url}/players/${ada.id}?seats=4`);
    expect((await marksIn(region(page, 'Head to head').getByRole('rowheader'))).toSorted()).toEqual([
      '',
      own,
      house,
    ]);
    expect(await marksIn(matchRows(page))).toEqual([`${house},${own}`]);
    await page.goto(`${server.url}/leaderboard?kind=bot`);
    const leaders = page.getByRole('table', { name: 'Leaderboard' }).getByRole('link');
    expect(await marksIn(leaders)).toEqual([own]);
    await leaders.click();
    expect(await marksIn(page.getByRole('heading', { name: 'greedy.py' }))).toEqual([own]);
  });
});
