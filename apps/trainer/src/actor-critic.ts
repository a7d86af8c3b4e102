import type { Features, Random, Weights } from '@nertz/bots';
import { itemAt } from '@nertz/domain';
import { addTo, MOST_ROWS, Network, type SparseInput, UNITS } from './network.js';

/** How far a later surprise is credited to a decision, for each decision in between. */
const TRACE = 0.8;
const POINTS_PER_UNIT = 10;

/** What `expert` had to choose from. The first option is turning the stock. */
export interface Options {
  readonly context: SparseInput;
  readonly options: readonly SparseInput[];
  readonly mayTurn: boolean;
}

export interface Decision extends Options {
  readonly picked: number;
  /** The seat's lead in points at the time. */
  readonly lead: number;
}

/** The actor is the network that `expert` plays by. The critic foretells how a seat's lead will change. */
export class ActorCritic {
  private readonly actor: Network;
  private readonly critic: Network;
  private readonly rows = new Map([['output', 0]]);
  private readonly shared = new Float64Array(UNITS);
  /** The hidden sums of each option, as `chances` last left them. */
  private readonly sums: Float64Array[] = [];

  constructor(private readonly random: Random) {
    this.actor = new Network(random);
    this.critic = new Network(random);
  }

  /** The actor's weights, in the form that `expert` reads. */
  get weights(): Weights {
    const textOf = (row: number): string =>
      Array.from(this.actor.weights.subarray(row * UNITS, (row + 1) * UNITS), (weight) =>
        Math.round(weight * 1000),
      ).join(' ');
    return Object.fromEntries([...this.rows].map(([name, row]) => [name, textOf(row)]));
  }

  encode(groups: readonly Features[]): SparseInput {
    const input = [];
    for (const features of groups) {
      for (const name in features) {
        const value = features[name] ?? 0;
        if (value !== 0) input.push({ row: this.rowOf(name), value });
      }
    }
    return input;
  }

  /** The chance that the actor takes each option. */
  chances({ context, options, mayTurn }: Options): number[] {
    const { actor, shared } = this;
    actor.feed(shared.fill(0), context);
    const scores = options.map((option, index) => {
      const sums = (this.sums[index] ??= new Float64Array(UNITS));
      sums.set(shared);
      return index === 0 && !mayTurn ? -Infinity : actor.score(actor.feed(sums, option));
    });
    const best = Math.max(...scores);
    const odds = scores.map((score) => Math.exp(score - best));
    const total = odds.reduce((sum, odd) => sum + odd);
    return odds.map((odd) => odd / total);
  }

  /** Draws an option by its chance. */
  sample(options: Options): number {
    let draw = this.random();
    return this.chances(options).findIndex((chance) => (draw -= chance) < 1e-12 && chance > 0);
  }

  /**
   * Adds one seat's hand to the gradients. A decision is judged by the critic's surprises that follow it.
   * @param entropyBonus The worth of staying undecided, in points.
   */
  learn(decisions: readonly Decision[], finalLead: number, entropyBonus: number): void {
    const { critic } = this;
    let later = finalLead;
    let advantage = 0;
    for (const decision of decisions.toReversed()) {
      const inputs = [decision.context, itemAt(decision.options, 0)];
      const sums = this.shared.fill(0);
      for (const input of inputs) critic.feed(sums, input);
      const expected = decision.lead + POINTS_PER_UNIT * critic.score(sums);
      advantage = later - expected + TRACE * advantage;
      later = expected;
      critic.backFromScore(sums, advantage);
      for (const input of inputs) critic.backToInput(sums, input);
      this.improveActor(decision, advantage, entropyBonus);
    }
  }

  step(rate: number): void {
    this.actor.step(rate);
    this.critic.step(rate);
  }

  private improveActor(decision: Decision, advantage: number, entropyBonus: number): void {
    const { actor, shared } = this;
    const chances = this.chances(decision);
    const entropy = chances.reduce((sum, chance) => (chance > 0 ? sum - chance * Math.log(chance) : sum), 0);
    shared.fill(0);
    for (const [index, chance] of chances.entries()) {
      if (chance < 1e-3 && index !== decision.picked) continue;
      const sums = itemAt(this.sums, index);
      const gain = advantage * (Number(index === decision.picked) - chance);
      actor.backFromScore(sums, gain - entropyBonus * chance * (Math.log(chance) + entropy));
      actor.backToInput(sums, itemAt(decision.options, index));
      for (let unit = 0; unit < UNITS; unit++) addTo(shared, unit, sums[unit] ?? 0);
    }
    actor.backToInput(shared, decision.context);
  }

  private rowOf(name: string): number {
    const known = this.rows.get(name);
    if (known !== undefined) return known;
    const row = this.rows.size;
    if (row === MOST_ROWS)
      throw new Error(`The network has no room for the feature ${name}: raise MOST_ROWS`);
    this.rows.set(name, row);
    return row;
  }
}
