import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, afterEach, beforeAll, describe, expect, jest } from '@jest/globals';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { findProgram } from '../find-program.js';

const require = createRequire(import.meta.url);

// Several browsers on a busy machine are slow. This guards against hangs, and measures nothing.
jest.setTimeout(300_000);

/** The headless shell comes first: it builds no browser window around each page, so it costs a third less. */
const PROGRAMS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const CHROMIUM = process.env.CHROMIUM || findProgram(PROGRAMS);

/** A name that the browser takes to loopback, but does not trust as it trusts localhost. */
export const INSECURE_HOST = 'nertz.test';
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** `describe`, or without the program a skip that says what it needs. */
export function describeNeeding(
  program: string | undefined,
  needs: string,
  title: string,
  tests: () => void,
) {
  const skips = program === undefined && process.env.NERTZ_TEST_ALL !== '1';
  if (skips) console.warn(`Skipping "${title}": it needs ${needs} on PATH.`);
  // oxlint-disable-next-line jest/valid-describe-callback, jest/valid-title
  (skips ? describe.skip : describe)(title, tests);
}

export const describeInBrowser = (title: string, tests: () => void) =>
  describeNeeding(CHROMIUM, 'a browser in CHROMIUM, or chromium', title, tests);

/** Chromium's note on a write that crosses the server's closing of the socket, which no page can rule out. */
const CROSSED_A_CLOSE = 'WebSocket is already in CLOSING or CLOSED state.';

interface Visit extends BrowserContextOptions {
  /** Who is signed in already. */
  player?: { id: string; name: string; token: string };
}

/** One browser for a file's tests. Any console error, or request to another host, fails the test that caused it. */
export function useBrowser() {
  let browser: Browser;
  let faults: string[] = [];
  let tolerated: RegExp | null = null;

  beforeAll(async () => {
    if (CHROMIUM === undefined) throw new Error('No chromium on PATH, and CHROMIUM is not set.');
    browser = await require('playwright-core').chromium.launch({
      executablePath: CHROMIUM,
      args: ['--disable-gpu', '--disable-quic', `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`],
    });
  });
  afterEach(async () => {
    const found = faults.filter((fault) => fault !== CROSSED_A_CLOSE && !tolerated?.test(fault));
    await Promise.all(browser.contexts().map((context) => context.close()));
    [faults, tolerated] = [[], null];
    // oxlint-disable-next-line jest/no-standalone-expect
    expect(found).toEqual([]);
  });
  afterAll(() => browser?.close());

  return {
    /** A page with storage of its own, as in another browser. */
    async open({ player, ...options }: Visit = {}): Promise<Page> {
      // Animation drawn without a GPU is most of a test's cost, so only the tests that ask have it.
      const context = await browser.newContext({
        viewport: { width: 1024, height: 700 },
        reducedMotion: 'reduce',
        ...options,
      });
      context.setDefaultTimeout(60_000);
      if (player !== undefined) {
        await context.addInitScript(
          (saved) => (localStorage['nertz.player'] ??= saved),
          JSON.stringify(player),
        );
      }
      const page = await context.newPage();
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(String(error)));
      page.on('request', (request) => {
        const { hostname } = new URL(request.url());
        if (hostname !== '127.0.0.1' && hostname !== INSECURE_HOST) faults.push(`Loaded ${request.url()}`);
      });
      return page;
    },
    /** The browser logs every refused request, so a test of a refusal names the one that it expects. */
    tolerate(pattern: RegExp) {
      tolerated = pattern;
    },
  };
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** A card's button in one of the player's own piles, such as "Work pile 1" or "Waste". */
export const cardIn = (page: Page, pile: string, name: string) =>
  page.getByRole('group', { name: pile }).getByRole('button', { name, exact: true });

export const playerIn = (page: Page) => page.evaluate(() => JSON.parse(localStorage['nertz.player']));

export async function expectAccessible(page: Page) {
  if (await page.evaluate(() => !('axe' in window))) {
    await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
  }
  const findings = await page.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ['violations'] });
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
  });
  expect(findings).toEqual([]);
}
