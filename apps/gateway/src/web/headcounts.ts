import { type Headcount, PresenceStore } from '@nertz/store';
import { Injectable } from '@nestjs/common';

const KEPT_MS = 500;

/** How many players are here. Every first page asks, so an answer is shared for a moment. */
@Injectable()
export class Headcounts {
  private last: Headcount = { online: 0, seeking: 0, playing: 0 };
  private counting: Promise<Headcount> = Promise.resolve(this.last);
  private staleAt = -Infinity;

  constructor(private readonly presence: PresenceStore) {}

  /** The server's version and address are given even without a database, so this never fails. */
  now(): Promise<Headcount> {
    if (performance.now() < this.staleAt) return this.counting;
    this.staleAt = Infinity;
    this.counting = this.presence
      .headcount()
      .then(
        (counts) => (this.last = counts),
        () => this.last,
      )
      .finally(() => (this.staleAt = performance.now() + KEPT_MS));
    return this.counting;
  }
}
