import { setTimeout as sleep } from 'node:timers/promises';
import { refuse, toLive } from '@nertz/domain';
import type { JoinAck, JoinRequest } from '@nertz/protocol';
import { FairQueue } from '@nertz/queue';
import { EventReader } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { ReadBudget } from '../load/read-budget.js';
import { Tables } from '../tables/tables.js';
import { SocketGuard } from './socket-guard.js';
import { splicedFrame } from './frames.js';
import { wireOf } from './wire.js';

/** All of the events go in one message, which is held in memory until the client has taken it. */
const AT_ONCE = 3;
const LONG_FROM_EVENTS = 1000;
/** The table adds the last events, which it may not have heard to be committed yet, and whatever comes meanwhile. */
const LEFT_TO_THE_TABLE = 500;
const MOST_EVENTS = 500_000;
/** The heartbeat, which waits behind the message, allows an honest client no longer. */
const TAKEN_WITHIN_MS = 8000;
const LOOK_EVERY_MS = 20;

const TOO_FAR_BEHIND = refuse(
  'invalid',
  `A join catches up on at most ${MOST_EVENTS} events. Leave out afterSeq, and fetch the replay for the earlier ones.`,
  { field: 'afterSeq' },
);

type Acknowledge = (ack: JoinAck) => void;
type Join = (request: JoinRequest, acknowledge: Acknowledge) => Promise<void>;

async function isTakenInTime({ conn }: Socket): Promise<boolean> {
  const { socket } = conn.request;
  for (let waitedMs = 0; waitedMs < TAKEN_WITHIN_MS; waitedMs += LOOK_EVERY_MS) {
    await sleep(LOOK_EVERY_MS);
    if (socket.destroyed || socket.writableLength === 0) return true;
  }
  return false;
}

/** Joins that ask for many events. They take turns, and all but their last events are read and encoded a page at a time. */
@Injectable()
export class LongCatchUps {
  private readonly turns = new FairQueue(AT_ONCE, 1);

  constructor(
    private readonly tables: Tables,
    private readonly events: EventReader,
    private readonly budget: ReadBudget,
    private readonly guard: SocketGuard,
  ) {}

  /** Runs `join`, at once if the request is for few events or none. */
  async through(
    join: Join,
    socket: Socket,
    asker: string,
    request: JoinRequest,
    acknowledge: Acknowledge,
  ): Promise<void> {
    const { matchId, afterSeq } = request;
    if (typeof afterSeq !== 'number') return join(request, acknowledge);
    const missed = (await this.headOf(matchId)) - afterSeq;
    if (missed <= LONG_FROM_EVENTS) return join(request, acknowledge);
    if (missed > MOST_EVENTS) return acknowledge(TOO_FAR_BEHIND);
    await this.turns.run(asker, async () => {
      if (socket.disconnected) return;
      const lastSeq = (await this.headOf(matchId)) - LEFT_TO_THE_TABLE;
      const earlier: Buffer[] = [];
      for await (const page of this.budget.paced(asker, this.events.pages(matchId, afterSeq, lastSeq))) {
        if (socket.disconnected) return;
        earlier.push(Buffer.from(`${JSON.stringify(page.map(toLive)).slice(1, -1)},`));
      }
      await join({ ...request, afterSeq: lastSeq }, (ack) => {
        if (!ack.ok) return acknowledge(ack);
        const { events, ...rest } = ack;
        // Left to socket.io, all would be encoded in one piece, and every table would wait for that.
        wireOf(socket.conn).framing(
          (packet) => splicedFrame(packet, '{"events":[', earlier),
          () => acknowledge({ events, ...rest }),
        );
      });
      if (!(await isTakenInTime(socket))) this.guard.limitsOf(socket.conn).drop('backlog');
    });
  }

  private async headOf(matchId: string): Promise<number> {
    return this.tables.viewOf(matchId)?.seq ?? this.events.head(matchId);
  }
}
