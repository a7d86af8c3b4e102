import type { Tournament, TournamentMessage, TournamentStanding } from '@nertz/protocol';
import type { Endpoint } from './http.js';
import { ServerClock } from './server-clock.js';
import type { NertzSocket } from './socket.js';
import { Subscription, type SubscriptionOptions } from './subscription.js';
import type { ConnectionStatus } from './table-snapshot.js';

export interface TournamentSnapshot {
  /** Null until the server has first answered. */
  readonly tournament: Tournament | null;
  readonly standings: readonly TournamentStanding[];
  readonly status: ConnectionStatus;
}

/** A tournament and its standings, kept up to date across lost connections. */
export class FollowedTournament extends Subscription<TournamentSnapshot> {
  private readonly clock = new ServerClock();

  constructor(
    endpoint: Endpoint,
    readonly tournamentId: string,
    options: SubscriptionOptions,
  ) {
    super(endpoint, options, { tournament: null, standings: [], status: 'reconnecting' });
  }

  /** The time on the server's clock, once it has answered. */
  now(): number {
    return this.clock.now(null);
  }

  protected ask(socket: NertzSocket): void {
    const heard = ({ tournament, standings, now }: TournamentMessage): void => {
      this.clock.set(now);
      this.backoff.reset();
      this.connected({ tournament, standings });
    };
    socket.on('tournament', heard);
    socket.emit('follow', { tournamentId: this.tournamentId }, (ack) =>
      ack.ok ? heard(ack) : this.lost(ack.message, ack),
    );
  }
}
