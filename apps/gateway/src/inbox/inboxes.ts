import type { InboxItem } from '@nertz/protocol';
import { InboxStore, PresenceStore } from '@nertz/store';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Socket } from 'socket.io';
import { Repeater } from '../dependencies/repeater.js';
import { Lease } from '../tables/lease.js';

const POLL_EVERY_MS = 400;
/** A lease that lapses can take its list of players with it, so the list is written again now and then. */
const PUBLISH_AGAIN_MS = 5000;
/** So that those whose gateway dies have still been seen lately. */
const MARK_ALL_EVERY_MS = 60_000;
const PRUNE_EVERY_MS = 600_000;

interface OpenInbox {
  readonly playerId: string;
  /** The list that the socket has, as JSON. */
  sent: string;
}

/** The inboxes that are open at this gateway. One query reads them all, so they need no word from other gateways. */
@Injectable()
export class Inboxes implements OnModuleInit {
  private readonly open = new Map<Socket, OpenInbox>();
  /** The players who have gone since their `last_seen` was written. */
  private readonly unmarked = new Set<string>();
  private publishAt = Infinity;

  constructor(
    private readonly inbox: InboxStore,
    private readonly presence: PresenceStore,
    private readonly lease: Lease,
    private readonly repeater: Repeater,
  ) {}

  onModuleInit(): void {
    this.repeater.every(POLL_EVERY_MS, () => this.poll(), 'Reading the inboxes failed');
    this.repeater.every(POLL_EVERY_MS, () => this.publish(), 'Listing who is online failed');
    this.repeater.every(
      MARK_ALL_EVERY_MS,
      () => this.markSeen(this.playerIds),
      'Marking players as seen failed',
    );
    this.repeater.every(PRUNE_EVERY_MS, () => this.inbox.prune(Date.now()), 'Pruning the inboxes failed');
  }

  async itemsOf(playerId: string): Promise<InboxItem[]> {
    return (await this.inbox.itemsOf([playerId], Date.now())).get(playerId) ?? [];
  }

  /** Gives the items, and from then on sends the socket each change. */
  async watch(socket: Socket, playerId: string): Promise<InboxItem[]> {
    // Before the answer, so that a round that begins just after it seats this player.
    await this.markSeen([playerId]);
    const items = await this.itemsOf(playerId);
    this.open.set(socket, { playerId, sent: JSON.stringify(items) });
    this.publishAt = 0;
    return items;
  }

  unwatch(socket: Socket): void {
    const inbox = this.open.get(socket);
    if (inbox === undefined) return;
    this.open.delete(socket);
    this.unmarked.add(inbox.playerId);
    this.publishAt = 0;
  }

  private get playerIds(): string[] {
    return [...new Set(Array.from(this.open.values(), ({ playerId }) => playerId))];
  }

  private async poll(): Promise<void> {
    if (this.open.size === 0) return;
    // An inbox that opens meanwhile has a newer list than this one.
    const polled = [...this.open];
    const all = await this.inbox.itemsOf(this.playerIds, Date.now());
    for (const [socket, inbox] of polled) {
      const items = all.get(inbox.playerId);
      const list = items === undefined ? '[]' : JSON.stringify(items);
      if (list === inbox.sent || this.open.get(socket) !== inbox) continue;
      inbox.sent = list;
      socket.emit('inbox', { items: items ?? [] });
    }
  }

  private async publish(): Promise<void> {
    if (performance.now() < this.publishAt) return;
    this.publishAt = this.open.size === 0 ? Infinity : performance.now() + PUBLISH_AGAIN_MS;
    const [here, gone] = [this.playerIds, [...this.unmarked]];
    this.unmarked.clear();
    try {
      // In this order, so that whoever shows as offline has already been marked as last seen.
      await this.markSeen(gone);
      await this.presence.publish(this.lease.gatewayId, here);
    } catch (error) {
      for (const playerId of gone) this.unmarked.add(playerId);
      this.publishAt = 0;
      throw error;
    }
  }

  private async markSeen(playerIds: readonly string[]): Promise<void> {
    if (playerIds.length > 0) await this.presence.markSeen(playerIds, Date.now());
  }
}
