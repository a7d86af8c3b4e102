import { verifyReplay } from '@nertz/analysis/verify';
import { toLive } from '@nertz/domain';
import { type BotPlace, replayOf } from '@nertz/protocol';
import { Dice } from '../../domain/dice.js';
import { audit } from '../../faults/audit.js';
import { account, BOT } from '../rig.js';
import { VirtualClock } from '../virtual-clock.js';
import { Database } from './database.js';
import { Gateway, Outage } from './gateway.js';
import { Player } from './player.js';

const STORM_MS = 20_000;
const GIVE_UP_MS = 300_000;
const FATES = [
  'failed statement',
  'lost answer',
  'late statement',
  'slow statement',
  'slow statement',
] as const;
/** What a table reports when it has met an injected fault. Anything else is a bug. */
const EXPECTED_TROUBLE =
  /^(A commit was refused or lost|The match could not be reloaded|The match is set aside)/;

/** Gateways, players and a database on one virtual clock. A storm of faults passes, and then the matches must end. */
export class World {
  readonly clock = new VirtualClock();
  readonly dice: Dice;
  readonly database: Database;
  readonly wrongs: string[] = [];
  /** How often each kind of fault struck. */
  readonly faults: Record<string, number> = {};
  private readonly gateways = new Map<string, Gateway>();
  private readonly players: Player[] = [];
  private readonly badStatementPercent: number;
  private names = 0;
  private outageUntil = 0;

  constructor(
    private readonly seed: number,
    { fenced = true } = {},
  ) {
    this.dice = new Dice(seed);
    this.database = new Database(this.clock, fenced);
    this.badStatementPercent = this.dice.pick([0, 3, 10]);
  }

  /** Resolves with whatever went wrong. */
  async run(): Promise<string[]> {
    for (let count = 2 + this.dice.below(2); count > 0; count--) this.startGateway();
    for (const matchId of ['match-0', 'match-1']) await this.startMatch(matchId);
    for (let count = 1 + this.dice.below(4); count > 0; count--) {
      this.clock.after(this.dice.below(STORM_MS / 2), () => this.strike());
    }
    const logs = [...this.database.matches.values()].map(({ events }) => events);
    const isOver = () =>
      this.players.every(({ done }) => done) && logs.every((log) => log.at(-1).type === 'MatchEnded');
    try {
      while (!isOver() && this.clock.elapsed() < GIVE_UP_MS && this.wrongs.length === 0) {
        await this.clock.advance(500);
      }
      if (this.players.some(({ done }) => !done)) this.wrongs.push('A player never saw the end');
    } catch (error) {
      this.wrongs.push(String(error));
    }
    return [...this.wrongs, ...[...this.database.matches.keys()].flatMap((matchId) => this.check(matchId))];
  }

  nextName(kind: string) {
    return `${kind}-${++this.names}`;
  }

  gateway(name?: string) {
    return this.gateways.get(name) ?? this.dice.pick([...this.gateways.values()].filter(({ dead }) => !dead));
  }

  happens(fault: string, percent: number) {
    if (this.clock.elapsed() > STORM_MS || !this.dice.percent(percent)) return false;
    this.faults[fault] = (this.faults[fault] ?? 0) + 1;
    return true;
  }

  fateOfStatement() {
    if (this.clock.elapsed() < this.outageUntil) return 'failed statement';
    const fate = this.dice.pick(FATES);
    return this.happens(fate, this.badStatementPercent) ? fate : 'sound';
  }

  requestBot({ matchId, playerId }: BotPlace) {
    if (this.happens('lost job', 20)) return;
    const start = () => this.players.push(new Player(this, matchId, { kind: 'bot', matchId, playerId }));
    this.clock.after(this.dice.below(this.happens('late job', 20) ? 5000 : 50), start);
  }

  onError(error: Error) {
    if (!(error instanceof Outage) && !EXPECTED_TROUBLE.test(error.message)) this.wrongs.push(error.stack);
  }

  private startGateway() {
    const name = this.nextName('gateway');
    this.gateways.set(name, new Gateway(name, this));
  }

  private async startMatch(matchId: string) {
    const { dice } = this;
    const people = dice.pick([['ada', 'bo'], ['ada', 'bo'], ['ada'], []]);
    const places = [...people.map(account), BOT, BOT].slice(0, 2);
    const rules = {
      nertzPileSize: 1 + dice.below(2),
      maxHands: 1 + dice.below(2),
      autoCall: dice.percent(30),
      countdownMs: dice.pick([0, 300]),
      idleResetMs: dice.pick([1000, 3000]),
    };
    const seats = places.map((place) => ({ places: [place] }));
    await this.gateway().create({
      matchId,
      hostId: 'ada',
      seed: `${matchId}-${this.seed}`,
      seeded: true,
      seats,
      rules,
    });
    for (const name of people) {
      this.players.push(new Player(this, matchId, { kind: 'account', playerId: name, name }));
    }
  }

  private strike() {
    const { dice } = this;
    const victim = this.gateway(dice.pick([...this.database.matches.values()]).owner);
    const fault = dice.pick(['crash', 'freeze', 'freeze', 'outage']);
    if (victim.dead || !this.happens(fault, 100)) return;
    if (fault === 'outage') this.outageUntil = this.clock.elapsed() + dice.below(7000);
    else if (fault === 'freeze') victim.freeze(3000 + dice.below(6000));
    else {
      victim.crash();
      this.startGateway();
    }
  }

  private check(matchId: string): string[] {
    const { events, summary, owed } = this.database.matches.get(matchId);
    const players = this.players.filter((player) => player.matchId === matchId);
    const wrongs = audit(
      events,
      players.map(({ sent }) => sent),
    );
    const verdict = verifyReplay(replayOf({ ...summary, code: 'CODE' }, events));
    if (!verdict.ok) wrongs.push(`The replay is unsound: ${JSON.stringify(verdict)}`);
    const live = events.map((event) => JSON.stringify(toLive(event)));
    const phantom = players
      .flatMap(({ seen }) => seen)
      .find((event) => JSON.stringify(event) !== live[event.seq - 1]);
    if (phantom !== undefined) wrongs.push(`A client was shown a seq ${phantom.seq} that is not the log's`);
    const hands = events.filter(({ type }) => type === 'HandEnded').length;
    if (owed.filter(({ kind }) => kind === 'facts').length !== hands)
      wrongs.push('Facts are not owed once a hand');
    return wrongs.map((wrong) => `${matchId}: ${wrong}`);
  }
}
