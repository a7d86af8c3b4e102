import type { Page, WebSocketRoute } from 'playwright-core';
import { WebSocket } from 'ws';

/** A page's sockets, relayed through the test so that it can hold commands back, or cut the line. */
export class Line {
  /** Commands that have left the page and not reached the server. */
  readonly held: (() => void)[] = [];
  holding = false;
  /** Replaces the view that the page is given on joining. */
  stage = (view) => view;
  private down = false;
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

  cut() {
    this.down = true;
    for (const close of this.open) close();
  }

  mend() {
    this.down = false;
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
      if (this.holding && message.includes('["command"')) this.held.push(send);
      else send();
    });
    server.on('error', close).on('close', close);
    server.on('message', (data: Buffer) => route.send(this.staged(data.toString())));
  }

  private staged(message: string) {
    const [, prefix, json] = /^(43\d+)(.*"view".*)$/s.exec(message) ?? [];
    if (json === undefined) return message;
    const [ack] = JSON.parse(json);
    return prefix + JSON.stringify([{ ...ack, view: this.stage(ack.view) }]);
  }
}
