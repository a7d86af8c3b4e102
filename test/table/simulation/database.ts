import type { MatchEvent } from '@nertz/domain';
import type { Append, OwedWork } from '@nertz/protocol';
import type { VirtualClock } from '../virtual-clock.js';

const LEASE_MS = 5000;

interface Row {
  epoch: number;
  owner: string | null;
  wakeAt: number | null;
  summary: object | null;
  readonly events: MatchEvent[];
  readonly owed: OwedWork[];
}

/** What the log's statements do, each in one step. */
export class Database {
  readonly matches = new Map<string, Row>();
  /** Appends that the fence has turned away. */
  fencedOff = 0;
  private readonly leases = new Map<string, number>();

  /** @param fenced Without the fence, an append fills whichever of its places are free, and succeeds. */
  constructor(
    private readonly clock: VirtualClock,
    private readonly fenced: boolean,
  ) {}

  renew(gateway: string) {
    this.leases.set(gateway, this.clock.elapsed() + LEASE_MS);
  }

  insert(append: Append, owner: string) {
    this.matches.set(append.matchId, { epoch: 1, owner, wakeAt: null, summary: null, events: [], owed: [] });
    this.write(append);
  }

  ownerOf(matchId: string, asker: string) {
    const { owner } = this.matches.get(matchId);
    const holds = owner !== asker && this.leases.get(owner) > this.clock.elapsed();
    return holds ? { url: owner, secret: '' } : null;
  }

  claim(matchId: string, gateway: string) {
    const other = this.ownerOf(matchId, gateway);
    if (other !== null) return other;
    const row = this.matches.get(matchId);
    row.owner = gateway;
    return { epoch: ++row.epoch, seq: row.events.length, rematchId: null };
  }

  release(matchId: string, epoch: number) {
    const row = this.matches.get(matchId);
    if (row.epoch === epoch) row.owner = null;
  }

  ownerless(now: number, except: readonly string[], gateway: string) {
    return [...this.matches]
      .filter(([id, { wakeAt }]) => wakeAt !== null && wakeAt <= now && !except.includes(id))
      .map(([id]) => id)
      .filter((id) => this.ownerOf(id, gateway) === null);
  }

  write({ matchId, epoch, events, owed, summaryRow }: Append) {
    const row = this.matches.get(matchId);
    if (this.fenced && (row.epoch !== epoch || row.events.length + 1 !== events[0].seq)) {
      this.fencedOff++;
      return false;
    }
    row.events.push(...JSON.parse(JSON.stringify(events.filter(({ seq }) => seq > row.events.length))));
    row.owed.push(...owed);
    if (summaryRow !== null) Object.assign(row, summaryRow);
    return true;
  }
}
