// How soon the replay viewer answers a jump to any move of a very long match. Needs Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { playOut } from '#nertz/bots';
import { createMatch } from '#nertz/domain';
import { replayOf, summarize } from '#nertz/protocol';
import { median, quantile, rounded } from './rig/figures.js';
import { machine, startNertz } from './rig/servers.js';

const JUMPS = 200;

function longReplay() {
  const seats = Array.from({ length: 4 }, () => ({ places: [{ kind: 'bot', level: 'hard' }] }));
  const rules = { targetScore: 1000, maxHands: 50 };
  const { state, events } = createMatch(
    { matchId: 'long', hostId: 'host', seed: 'scrub', seeded: true, rules, seats },
    0,
  );
  const log = [...events];
  const end = playOut(state, { seed: 'scrub', onRuling: (ruling) => log.push(...ruling.events) });
  return replayOf({ ...summarize(end), code: 'LONG' }, log);
}

/** In the page: the time from moving the slider until the table is laid out again, all over the last hand. */
async function scrub(jumps) {
  const slider = document.querySelector('[type=range]');
  const times = [];
  for (let jump = 1; jump <= jumps; jump++) {
    await new Promise(requestAnimationFrame);
    const move = (jump * 97) % Number(slider.max);
    const start = performance.now();
    slider.valueAsNumber = move;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    await Promise.resolve();
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
    if (!slider.ariaValueText.startsWith(`Move ${move} `)) throw new Error(`Move ${move} was not shown`);
  }
  return times;
}

const replay = longReplay();
const folder = mkdtempSync(join(tmpdir(), 'nertz-bench-'));
const server = await startNertz('serve', { NERTZ_DATA_DIR: folder });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  args: ['--disable-gpu', '--disable-quic'],
});
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(`${server.url}/replay`);
  const file = {
    name: 'long.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(replay)),
  };
  await page.getByLabel('Choose a file').waitFor();
  const start = performance.now();
  await page.getByLabel('Choose a file').setInputFiles(file);
  await page.getByRole('slider').waitFor();
  const openMs = performance.now() - start;
  await page.getByRole('combobox', { name: 'Hand' }).selectOption(String(replay.match.handsPlayed));
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const times = await page.evaluate(scrub, JUMPS);
  const { metrics } = await devTools.send('Performance.getMetrics');
  const busyMs = 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  console.log(machine());
  console.log(`${replay.events.length} events: read, verified and shown in ${rounded(openMs)} ms`);
  console.log(
    `A jump: median ${rounded(median(times), 1)} ms, 95th percentile ${rounded(quantile(times, 0.95), 1)} ms`,
  );
  console.log(`Processor time of the page's main thread: ${rounded(busyMs / JUMPS, 1)} ms a jump`);
} finally {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}
