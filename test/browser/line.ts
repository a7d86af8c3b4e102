import type { Page, WebSocketRoute } from 'playwright-core';
import { WebSocket } from 'ws';

/** A page's sockets, relayed through the test so that it can hold commands back, or stall or cut the line. */
export class Line {
  /** Commands that have left the page and not reached the server. */
  readonly held: (() => void)[] = [];
  holding = false;
  /** How many commands the page has sent. */
  commands = 0;
  /** Replaces the view that the page is given on joining. */
  stage = (view) => view;
  private down = false;
  /** What waits in either direction while the line is stalled. */
  private stalled: (() => void)[] | null = null;
  private readonly open = new Set<() => void>();

  static async of(page: Page) {
    const line = new Line();
    await page.routeWebSocket(/socket\.io/, (route) => line.relay(route));
    page.on('close', () => line.cut());
    return line;
  }

  release() {
    this.holding = false;
    for (const send of this.held.splice(0)) send();
  }

  /** Nothing passes, and neither end is told. */
  stall() {
    this.stalled = [];
  }

  cut() {
    this.down = true;
    this.stalled = null;
    for (const close of this.open) close();
  }

  mend() {
    const waiting = this.stalled ?? [];
    [this.down, this.stalled] = [false, null];
    for (const send of waiting) send();
  }

  private pass(send: () => void) {
    if (this.stalled === null) send();
    else this.stalled.push(send);
  }

  private relay(route: WebSocketRoute) {
    if (this.down) return void route.close();
    const server = new WebSocket(route.url());
    const close = () => {
      this.open.delete(close);
      server.terminate();
      route.close().catch(() => {});
    };
    this.open.add(close);
    route.onClose(close);
    route.onMessage((message) => {
      const send = () => server.send(message);
      const isCommand = message.includes('["command"');
      if (isCommand) this.commands++;
      if (this.holding && isCommand) this.held.push(send);
      else this.pass(send);
    });
    server.on('error', close).on('close', close);
    server.on('message', (data: Buffer) => this.pass(() => route.send(this.staged(data.toString()))));
  }

  private staged(message: string) {
    const [, prefix, json] = /^(43\d+)(.*"view".*)$/s.exec(message) ?? [];
    if (json === undefined) return message;
    const [ack] = JSON.parse(json);
    return prefix + JSON.stringify([{ ...ack, view: this.stage(ack.view) }]);
  }
}
