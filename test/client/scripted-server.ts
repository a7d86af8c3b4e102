import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createMatch, evolveView, isRefusal, type LiveEvent, toLive, type View } from '@nertz/domain';
import { Server, type Socket } from 'socket.io';

export const ME = 'ada';
const WEBSOCKET_GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';
const NOW = 1_000_000;

/** Hand 1 in play. Seat 0, mine, has 5H on its Nertz pile, and the one foundation shows 4H. */
export function handInPlay(): View {
  const account = (id: string) => ({
    places: [{ kind: 'player', account: { id, name: id, kind: 'human' } } as const],
  });
  const plan = { matchId: 'm', hostId: ME, seed: 's', seeded: true, seats: [account(ME), account('bo')] };
  const match = createMatch(plan, 0);
  if (isRefusal(match)) throw new Error(match.message);
  const lobby = match.events.map(toLive).reduce(evolveView, match.state.view);
  const layout = {
    nertz: { count: 13, top: '5H' },
    work: [['9S'], ['8D'], ['KH'], ['4C']],
    stock: { count: 35 },
  } as const;
  return {
    ...lobby,
    seq: 10,
    status: 'playing',
    hand: 1,
    startsAt: 0,
    foundations: [{ closed: false, cards: [{ card: '4H', seat: 1 }] }],
    seats: lobby.seats.map((seat) => ({ ...seat, ...layout })),
  };
}

export interface Request {
  name: string;
  body: Record<string, unknown>;
  answer: (ack: object) => void;
}

/** A socket.io server that does only what a test tells it to, for the orders of messages that are rare in play. */
export class ScriptedServer {
  view = handInPlay();
  socket!: Socket;
  connections = 0;
  /** Refusals for the coming handshakes. */
  readonly handshakes: object[] = [];
  readonly requests: Request[] = [];
  private readonly log: LiveEvent[] = [];
  private readonly http = createServer();
  private readonly io = new Server(this.http);

  async listen(): Promise<string> {
    this.io.use((_socket, next) => {
      this.connections++;
      const data = this.handshakes.shift();
      next(data && Object.assign(new Error('refused'), { data }));
    });
    this.io.on('connection', (socket) => {
      this.socket = socket;
      socket.onAny((name, body, answer) => {
        this.requests.push({ name, body, answer });
        this.http.emit('heard');
      });
    });
    await once(this.http.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.http.address() as AddressInfo).port}`;
  }

  close(): Promise<void> {
    return this.io.close();
  }

  /** Accepts each WebSocket from now on, and ends it without a word. */
  hangUpAfterUpgrade(): void {
    this.http.removeAllListeners('upgrade').on('upgrade', ({ headers }, socket) => {
      const accept = createHash('sha1')
        .update(`${headers['sec-websocket-key']}${WEBSOCKET_GUID}`)
        .digest('base64');
      const lines = [
        'HTTP/1.1 101 OK',
        'Connection: Upgrade',
        'Upgrade: websocket',
        `Sec-WebSocket-Accept: ${accept}`,
      ];
      socket.resume().end(`${lines.join('\r\n')}\r\n\r\n`);
    });
  }

  /** The next request, which must have this name. */
  async next(name: string): Promise<Request> {
    while (this.requests.length === 0) await once(this.http, 'heard');
    const request = this.requests.shift() as Request;
    if (request.name !== name) throw new Error(`Expected ${name}, heard ${JSON.stringify(request)}`);
    return request;
  }

  async acceptJoin(extra: object = {}): Promise<Request> {
    const request = await this.next('join');
    this.accept(request, extra);
    return request;
  }

  accept({ body, answer }: Request, extra: object = {}): void {
    const events = this.log.filter(({ seq }) => seq > Number(body.afterSeq));
    const timing = { delayMs: 0, players: [] };
    answer({ ok: true, seat: 0, playerId: ME, now: NOW, view: this.view, events, timing, ...extra });
  }

  /** Logs an event without telling anyone. */
  commit(body: object): LiveEvent {
    const event = { seq: this.view.seq + 1, at: NOW, actedAt: NOW, ...body } as LiveEvent;
    this.log.push(event);
    this.view = evolveView(this.view, event);
    return event;
  }

  broadcast(...events: LiveEvent[]): void {
    this.socket.emit('events', { matchId: 'm', now: NOW, events });
  }

  /** Resolves once everything sent so far has been handled, both ways. */
  async roundTrip(now = NOW): Promise<void> {
    await this.socket.emitWithAck('probe', { now });
  }
}
