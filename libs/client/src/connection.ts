import { type Refusal, refuse } from '@nertz/domain';
import type {
  CommandAck,
  CommandRequest,
  EventsMessage,
  JoinAck,
  Joined,
  JoinRequest,
  PlainAck,
  ReactionMessage,
  ReactRequest,
  Timing,
} from '@nertz/protocol';
import { Backoff, type ReconnectOptions } from './backoff.js';
import type { Endpoint } from './http.js';
import { NertzError } from './nertz-error.js';
import { ServerClock } from './server-clock.js';
import { ANSWER_TIMEOUT_MS, isPassing, type NertzSocket, openSocket } from './socket.js';
import type { StallWatch } from './stall-watch.js';

/** A server that has never answered is more likely a wrong address than an outage. */
const FIRST_JOIN_RETRIES = 4;
/** A join that lasts this long counts as a success, so that a flapping server is still backed off from. */
const STABLE_MS = 2000;

export interface Closure {
  /**
   * `closed`: by this client. `displaced`: the player joined from elsewhere. `removed`: the place was taken
   * away. `refused`: the server will not have this token or match. `disconnected`: reconnecting was given up.
   */
  readonly reason: 'closed' | 'displaced' | 'removed' | 'refused' | 'disconnected';
  readonly message: string;
  /** The server's last word, if it was a refusal. */
  readonly refusal?: Refusal;
}

export interface ConnectionListener {
  joinRequest(): JoinRequest;
  joined(ack: Joined): void;
  events(message: EventsMessage): void;
  timing(timing: Timing): void;
  rematch(matchId: string): void;
  reaction(message: ReactionMessage): void;
  /** Commands that were sent and not answered may or may not have run. */
  lost(): void;
  closed(closure: Closure): void;
}

export const CLOSED_BY_CLIENT: Closure = { reason: 'closed', message: 'The table was closed.' };
export const REMOVED: Closure = { reason: 'removed', message: 'The place was taken away.' };
const DISPLACED: Closure = { reason: 'displaced', message: 'The player joined from elsewhere.' };

export const errorOf = ({ reason, message, refusal }: Closure): NertzError =>
  new NertzError(refusal?.code ?? (reason === 'disconnected' ? 'unreachable' : reason), message, {
    field: refusal?.field,
    retryAfterMs: refusal?.retryAfterMs,
  });

/** Keeps one socket joined to one match, until it is closed. */
export class Connection {
  readonly clock = new ServerClock();
  state: 'joining' | 'joined' | 'waiting' | 'closed' = 'waiting';
  private socket: NertzSocket | null = null;
  /** Counts losses, so that an answer from before one cannot cause another. */
  private epoch = 0;
  private joinedAt: number | null = null;
  private everJoined = false;
  private joinAgain = false;
  /** Events that overtook the answer to a join. */
  private early: EventsMessage[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly backoff: Backoff;

  constructor(
    private readonly endpoint: Endpoint,
    reconnect: boolean | ReconnectOptions,
    private readonly listener: ConnectionListener,
    private readonly stalls: StallWatch | null,
  ) {
    this.backoff = new Backoff(reconnect);
  }

  /** Joins at once. On a socket that is joined already, this only catches up. */
  join(): void {
    if (this.state === 'closed') return;
    if (this.state === 'joining') {
      this.joinAgain = true;
      return;
    }
    this.state = 'joining';
    this.after(ANSWER_TIMEOUT_MS, () => this.drop(`No answer from ${this.endpoint.url}.`));
    if (this.socket === null) this.connect();
    else this.askToJoin();
  }

  /** Only while joined. `answered` is not called if the command has to be sent again. */
  send(request: CommandRequest, answered: (ack: CommandAck) => void): void {
    const { epoch } = this;
    const arrived = this.stalls?.expect('command');
    this.socket?.emit('command', request, (ack) => {
      arrived?.();
      if (ack.ok || (ack.code !== 'unavailable' && ack.code !== 'not_joined')) {
        this.backoff.reset();
        answered(ack);
      } else if (epoch === this.epoch) this.retry(ack.message, ack);
    });
  }

  /** A reaction is not worth sending again, so it is refused while there is no table to take it. */
  async react(request: ReactRequest): Promise<PlainAck> {
    const socket = this.state === 'joined' ? this.socket : null;
    const ack = await socket
      ?.timeout(ANSWER_TIMEOUT_MS)
      .emitWithAck('react', request)
      .catch(() => undefined);
    return ack ?? refuse('unavailable', 'The table is out of reach.');
  }

  ping(): void {
    if (this.stalls !== null) this.socket?.emit('ping', {}, this.stalls.expect('ping'));
  }

  /** Tells the server that the player is going, then closes. */
  leave(matchId: string): void {
    const close = (): void => this.close(CLOSED_BY_CLIENT);
    if (this.socket?.connected) this.socket.timeout(ANSWER_TIMEOUT_MS).emit('leave', { matchId }, close);
    else close();
  }

  close(closure: Closure): void {
    if (this.state === 'closed') return;
    this.state = 'closed';
    this.epoch++;
    clearTimeout(this.timer);
    this.stalls?.reset();
    this.listener.closed(closure);
    this.discardSocket();
  }

  private connect(): void {
    // The query lets a proxy send all of a match's sockets to one gateway.
    const socket = openSocket(
      this.endpoint,
      { match: this.listener.joinRequest().matchId },
      (message, refusal) => {
        if (this.socket !== socket) return;
        this.discardSocket();
        if (refusal === undefined) this.retry(message);
        else this.refused(refusal);
      },
    );
    this.socket = socket;
    socket.on('connect', () => this.askToJoin());
    socket.io.engine.on('packet', () => {
      if (this.socket === socket) this.stalls?.heard();
    });
    socket.on('probe', ({ now }, acknowledge) => {
      acknowledge();
      this.clock.set(now);
    });
    socket.on('events', (message) => {
      this.clock.set(message.now);
      this.receive(message);
    });
    socket.on('timing', ({ now, delayMs, players }) => {
      this.clock.set(now);
      this.listener.timing({ delayMs, players });
    });
    socket.on('rematch', ({ rematchId }) => this.listener.rematch(rematchId));
    socket.on('reaction', (message) => this.listener.reaction(message));
    socket.on('left', ({ reason }) => {
      if (reason === 'displaced') this.close(DISPLACED);
      else if (reason === 'removed') this.close(REMOVED);
      else this.retry('The server reloaded the match.');
    });
  }

  private receive(message: EventsMessage): void {
    if (this.state === 'joined') this.listener.events(message);
    else if (this.state === 'joining') this.early.push(message);
  }

  private askToJoin(): void {
    const { epoch } = this;
    this.joinAgain = false;
    this.socket?.emit('join', this.listener.joinRequest(), (ack) => {
      if (epoch === this.epoch) this.answered(ack);
    });
  }

  private answered(ack: JoinAck): void {
    if (!ack.ok) return this.refused(ack);
    if (this.joinAgain) return this.askToJoin();
    clearTimeout(this.timer);
    this.clock.set(ack.now);
    this.state = 'joined';
    this.everJoined = true;
    this.joinedAt ??= performance.now();
    this.listener.joined(ack);
    for (const message of this.early.splice(0)) this.receive(message);
  }

  private refused(refusal: Refusal): void {
    if (isPassing(refusal)) this.retry(refusal.message, refusal);
    else this.close({ reason: 'refused', message: refusal.message, refusal });
  }

  private drop(message: string): void {
    this.discardSocket();
    this.retry(message);
  }

  private retry(message: string, refusal?: Refusal): void {
    if (this.state === 'waiting' || this.state === 'closed') return;
    if (this.joinedAt !== null && performance.now() - this.joinedAt >= STABLE_MS) this.backoff.reset();
    const hopeless = !this.everJoined && this.backoff.failures >= FIRST_JOIN_RETRIES;
    const delayMs = hopeless ? null : this.backoff.next();
    if (delayMs === null) return this.close({ reason: 'disconnected', message, refusal });
    this.state = 'waiting';
    this.epoch++;
    this.joinedAt = null;
    this.early = [];
    this.stalls?.reset();
    this.after(delayMs, () => this.join());
    this.listener.lost();
  }

  private after(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delayMs);
  }

  private discardSocket(): void {
    const { socket } = this;
    this.socket = null;
    socket?.off().disconnect();
  }
}
