import { refuse } from '@nertz/domain';
import { FairQueue, type Release } from '@nertz/queue';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { ClusterSettings } from '../dependencies/settings.js';
import { addressOf } from '../http/client-address.js';
import { type Download, encodedFor, sendDownload } from '../http/downloads.js';
import { Refused } from '../http/refused.js';
import { Shedding } from './shedding.js';

/** The embedded database runs one statement at a time, so there a second read would only stand before a move. */
const READS_AT_ONCE = { embedded: 1, postgres: 4 };
/** Each holds up to half a megabyte, however slowly it is read. */
export const OPEN_DOWNLOADS = 384;
export const OPEN_DOWNLOADS_EACH = 128;
/** Each is megabytes, built in one piece and held until it has been read. */
const WHOLE_ANSWERS = 8;
const LONGEST_WAIT_MS = 30_000;

const TOO_MANY_DOWNLOADS = refuse(
  'unavailable',
  'The server has too many downloads open. Try again shortly.',
  {
    retryAfterMs: 5000,
  },
);

const slotOf = (slots: FairQueue, address: string): Promise<Release> =>
  slots.take(address, AbortSignal.timeout(LONGEST_WAIT_MS)).catch(() => {
    throw new Refused(TOO_MANY_DOWNLOADS);
  });

/** Everything that reads much is cut into short steps, and the steps of all askers take turns here. */
@Injectable()
export class ReadBudget {
  private readonly reads: FairQueue;
  private readonly downloads = new FairQueue(OPEN_DOWNLOADS, OPEN_DOWNLOADS_EACH);
  private readonly wholeAnswers = new FairQueue(WHOLE_ANSWERS, 1);

  constructor(
    { alone }: ClusterSettings,
    private readonly shedding: Shedding,
  ) {
    this.reads = new FairQueue(alone ? READS_AT_ONCE.embedded : READS_AT_ONCE.postgres);
  }

  /** The read must wait for nothing but the database, and least of all for another turn. */
  inTurn<Result>(asker: string, read: () => Promise<Result>): Promise<Result> {
    return this.reads.run(asker, () => {
      this.shedding.crowding.read();
      return read();
    });
  }

  /** Makes each item in a turn of its own. Nothing is held between turns, so a slow consumer delays nobody. */
  async *paced<Item>(asker: string, items: AsyncGenerator<Item, void>): AsyncGenerator<Item, void> {
    try {
      for (;;) {
        const next = await this.inTurn(asker, () => items.next());
        if (next.done === true) return;
        yield next.value;
      }
    } finally {
      await items.return();
    }
  }

  /** Waits for room for a large answer that cannot be streamed, and holds it until the response closes. */
  async reserveFor(response: Response): Promise<void> {
    const release = await slotOf(this.wholeAnswers, addressOf(response.req));
    if (response.closed) release();
    else response.once('close', release);
  }

  /** Sends a download of any length, with its reading and its packing done in turns. */
  async send(response: Response, download: Download): Promise<void> {
    const address = addressOf(response.req);
    const release = await slotOf(this.downloads, address);
    try {
      const encoded = encodedFor(response.req, download);
      if (!response.closed)
        await sendDownload(response, { ...encoded, chunks: this.paced(address, encoded.chunks) });
    } finally {
      release();
    }
  }
}
