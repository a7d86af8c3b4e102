import { createMatch, type MatchPlan } from '@nertz/domain';
import { owedFor } from '@nertz/projections';
import { type Clock, type Log, TableRegistry } from '@nertz/table';
import type { Link } from './link.js';
import type { World } from './world.js';

/** One process: a real `TableRegistry` whose timers and replies stop while it is frozen, and for good when it dies. */
export class Gateway implements Clock {
  readonly registry: TableRegistry;
  readonly links = new Map<string, Link>();
  dead = false;
  private backlog: (() => void)[] | null = null;
  private readonly skewMs: number;

  constructor(
    readonly name: string,
    private readonly world: World,
  ) {
    const { database, dice } = world;
    this.skewMs = dice.below(4000) - 2000;
    const log: Log = {
      claim: (matchId) => this.query(() => database.claim(matchId, name)),
      ownerOf: (matchId) => this.query(() => database.ownerOf(matchId, name)),
      release: (matchId, epoch) => this.query(() => database.release(matchId, epoch)),
      ownerless: (now, except) => this.query(() => database.ownerless(now, except, name)),
      read: (matchId, after, last) =>
        this.query(() => database.matches.get(matchId).events.slice(after, last)),
      commit: (appends) =>
        this.query(
          () => new Set(appends.filter((each) => database.write(each)).map(({ matchId }) => matchId)),
        ),
    };
    this.registry = new TableRegistry({
      clock: this,
      log,
      rateLimits: false,
      broadcast: (ids, kind, { events }) => {
        if (kind === 'events') for (const id of ids) this.links.get(id)?.events(events);
      },
      requestBot: (place) => world.requestBot(place),
      inTurn: (_asker, read) => read(),
      isBehind: () => false,
      owedFor,
      onOwed() {},
      onCommit() {},
      onError: (error) => world.onError(error),
    });
    database.renew(name);
    this.keepLease();
    this.registry.start();
  }

  wall() {
    return this.world.clock.wall() + this.skewMs;
  }

  elapsed() {
    return this.world.clock.elapsed();
  }

  after(ms: number, task: () => void) {
    let cancelled = false;
    this.world.clock.after(ms, () => this.run(() => cancelled || task()));
    return () => void (cancelled = true);
  }

  run(task: () => void) {
    if (this.dead) return;
    if (this.backlog === null) task();
    else this.backlog.push(task);
  }

  create(plan: MatchPlan) {
    const insert = async (append) => this.world.database.insert(append, this.name);
    return this.registry.create(createMatch(plan, this.wall()), insert);
  }

  crash() {
    this.dead = true;
    for (const link of this.links.values()) link.cut();
  }

  /** Some clients give up on it meanwhile, and the others' commands are waiting when it wakes. */
  freeze(ms: number) {
    const { clock, dice } = this.world;
    if (this.backlog !== null) return;
    const backlog = (this.backlog = []);
    for (const link of this.links.values())
      if (dice.percent(50)) clock.after(dice.below(ms), () => link.cut());
    clock.after(ms, () => {
      this.backlog = null;
      for (const task of backlog) this.run(task);
    });
  }

  private keepLease() {
    const { database } = this.world;
    const isLost = ({ matchId }) => database.matches.get(matchId).owner !== this.name;
    const again = () => this.after(1000, () => this.keepLease());
    this.query(() => database.renew(this.name))
      .then(() => this.query(() => this.registry.loaded.filter(isLost)))
      .then((lost) => lost.forEach((table) => table.close()))
      .then(again, again);
  }

  /** A statement that has left runs whatever becomes of its sender. */
  private query<Result>(statement: () => Result): Promise<Result> {
    const { clock, dice } = this.world;
    const fate = this.world.fateOfStatement();
    const travelMs = fate === 'slow statement' ? dice.below(1500) : dice.below(4);
    return new Promise((resolve, reject) => {
      const fail = () => this.after(dice.below(20), () => reject(new Outage(fate)));
      if (fate === 'late statement') clock.after(dice.below(3000), statement);
      if (fate === 'late statement' || fate === 'failed statement') return fail();
      clock.after(travelMs, () => {
        const result = statement();
        if (fate === 'lost answer') fail();
        else this.after(travelMs, () => resolve(result));
      });
    });
  }
}

export class Outage extends Error {}
