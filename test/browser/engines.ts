import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { eventually } from '../e2e/server.js';
import { findProgram } from '../find-program.js';
import { freePort } from '../free-port.js';

const require = createRequire(import.meta.url);

/** As little as a match needs of a browser, since no one driver takes both Debian's Firefox and its WebKit. */
export interface Engine {
  /** Uncaught errors, and those logged to the console. */
  errors(): Promise<string[]>;
  goto(url: string): Promise<unknown>;
  evaluate<Result>(script: (argument) => Result, argument?: unknown): Promise<Awaited<Result>>;
  mouse: { move(x: number, y: number): Promise<unknown>; down(): Promise<unknown>; up(): Promise<unknown> };
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

export const FIREFOX = findProgram(['firefox-esr', 'firefox']);
export const WEBKIT = findProgram(['xvfb-run']) && findProgram(['WebKitWebDriver']);

/** Puppeteer drives an ordinary Firefox over WebDriver BiDi, where Playwright needs a build of its own. */
export async function startFirefox(): Promise<Engine> {
  const browser = await require('puppeteer-core').launch({
    browser: 'firefox',
    defaultViewport: { width: 1024, height: 700 },
    executablePath: FIREFOX,
    // With no names to look up, none of its background services reaches another host.
    extraPrefsFirefox: { 'network.dns.disabled': true, 'network.trr.mode': 5, 'network.proxy.type': 0 },
  });
  const page = await browser.newPage();
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  return {
    errors: async () => errors,
    goto: (url) => page.goto(url),
    evaluate: (script, argument) => page.evaluate(script, argument),
    mouse: page.mouse,
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** Runs in the page, since WebKit's driver reports no errors. It hears those from the end of loading on. */
function collectErrors() {
  const errors = (window.errors = []);
  addEventListener('error', ({ message, target }) => errors.push(message ?? target.outerHTML), true);
  addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => errors.push(violatedDirective));
  console.error = (...parts) => errors.push(parts.join(' '));
}

/** WebKitGTK speaks classic WebDriver, which is JSON over HTTP, and needs a display. */
export async function startWebKit(): Promise<Engine> {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['-a', WEBKIT, `--port=${port}`], {
    // A process group of its own, so that the display and the browser end with it.
    detached: true,
    stdio: 'ignore',
  });
  const close = () => process.kill(-Number(driver.pid)) && once(driver, 'close');

  let base = `http://127.0.0.1:${port}`;
  async function ask(path: string, body?: object) {
    const response = await fetch(base + path, {
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit refused ${path}: ${value.error}. ${value.message}`);
    return value;
  }
  const point = (action: object) =>
    ask('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions: [action] }] });

  try {
    await eventually(() => ask('/status'));
    const args = ['--automation', '--geometry=1024x740'];
    const { sessionId } = await ask('/session', {
      capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': { args } } },
    });
    base += `/session/${sessionId}`;
  } catch (error) {
    await close();
    throw error;
  }
  const evaluate = (script, argument = null) =>
    ask('/execute/sync', { script: `return (${String(script)})(...arguments)`, args: [argument] });
  return {
    errors: () => evaluate(() => window.errors),
    goto: (url) => ask('/url', { url }).then(() => evaluate(collectErrors)),
    evaluate,
    mouse: {
      move: (x, y) => point({ type: 'pointerMove', x, y }),
      down: () => point({ type: 'pointerDown', button: 0 }),
      up: () => point({ type: 'pointerUp', button: 0 }),
    },
    screenshot: async () => Buffer.from(await ask('/screenshot'), 'base64'),
    close,
  };
}
