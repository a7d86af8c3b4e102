import type { Random } from '../random.js';

/** A player's connection to the server. Everything left out is 0. */
export interface LinkProfile {
  /** The round trip before jitter, half of it each way. */
  readonly rttMs?: number;
  /** Each packet takes up to this much longer, each way. */
  readonly jitterMs?: number;
  /** The share of packets that take `spikeMs` longer still. */
  readonly spikeRate?: number;
  readonly spikeMs?: number;
}

/** One direction of a connection. As in TCP, a slow packet holds up those behind it. */
export class SimulatedChannel<Packet> {
  /** When the next packet arrives; Infinity if none is on its way. */
  dueAt = Infinity;
  /** How long a packet usually takes. */
  readonly usualMs: number;
  readonly instant: boolean;
  private readonly packets: { readonly arrivesAt: number; readonly packet: Packet }[] = [];

  constructor(
    private readonly link: LinkProfile,
    private readonly random: Random,
  ) {
    this.usualMs = ((link.rttMs ?? 0) + (link.jitterMs ?? 0)) / 2;
    this.instant = this.usualMs === 0 && !(link.spikeRate && link.spikeMs);
  }

  drawMs(): number {
    const { rttMs = 0, jitterMs = 0, spikeRate = 0, spikeMs = 0 } = this.link;
    return Math.round(rttMs / 2 + jitterMs * this.random() + (this.random() < spikeRate ? spikeMs : 0));
  }

  send(packet: Packet, now: number): void {
    const arrivesAt = Math.max(now + this.drawMs(), this.packets.at(-1)?.arrivesAt ?? now);
    this.packets.push({ arrivesAt, packet });
    this.dueAt = Math.min(this.dueAt, arrivesAt);
  }

  receive(): Packet | undefined {
    const head = this.packets.shift();
    this.dueAt = this.packets[0]?.arrivesAt ?? Infinity;
    return head?.packet;
  }
}
