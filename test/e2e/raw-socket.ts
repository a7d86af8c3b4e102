import { once } from 'node:events';
import { afterEach } from '@jest/globals';
import WebSocket from 'ws';

const open = new Set<WebSocket>();
afterEach(() => open.forEach((socket) => socket.terminate()));

/** A bare WebSocket that speaks socket.io's framing, for what socket.io-client will not do, and for crowds. */
export class RawSocket {
  readonly ws: WebSocket;
  readonly closed: Promise<unknown>;
  private readonly waiting = new Map<string, (answer) => void>();
  private nextId = 0;

  constructor(url: string, headers: Record<string, string> = {}) {
    this.ws = new WebSocket(`${url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`, { headers });
    open.add(this.ws);
    this.closed = new Promise((resolve) => this.ws.on('close', resolve)).then(() => open.delete(this.ws));
    this.ws.on('error', () => {});
    this.ws.on('message', (data: Buffer) => {
      const [, head, body] = /^(\d*)(.*)$/s.exec(String(data));
      if (head === '2') this.ws.send('3');
      else if (head === '40') this.waiting.get('connect')?.({ ok: true });
      else if (head === '44' && body.startsWith('{')) this.waiting.get('connect')?.(JSON.parse(body).data);
      else if (head.startsWith('43')) this.waiting.get(head)?.(JSON.parse(body)[0]);
    });
  }

  /** Resolves with `{ok: true}`, or with the refusal. */
  async connect(auth: object = {}) {
    await once(this.ws, 'message');
    this.ws.send(`40${JSON.stringify(auth)}`);
    return new Promise((resolve) => this.waiting.set('connect', resolve));
  }

  ask(name: string, message: unknown) {
    const id = this.nextId++;
    this.ws.send(`42${id}${JSON.stringify([name, message])}`);
    return new Promise((resolve) => this.waiting.set(`43${id}`, resolve));
  }
}
