import {
  expertPolicy,
  PACE_MS,
  type Policy,
  type Random,
  rollOut,
  seededRandom,
  type Weights,
} from '@nertz/bots';
import { createMatch, isRefusal, itemAt, type Rules, type Score, scoreHand } from '@nertz/domain';
import { ActorCritic, type Decision } from './actor-critic.js';

const HANDS_PER_STEP = 16;
/** The learning rate and the entropy bonus both fade over a run. */
const RATE = 0.004;
const ENTROPY_BONUS = 0.05;
const CHECKPOINTS = 20;

export interface Checkpoint {
  readonly hands: number;
  readonly weights: Weights;
  /** The lead over one `hard` bot, in each hand of that kind under the standard rules since the last checkpoint. */
  readonly leads: readonly number[];
}

const pick = <Item>(items: readonly Item[], random: Random): Item =>
  itemAt(items, Math.floor(random() * items.length));

const houseRules = (random: Random): Partial<Rules> => ({
  nertzPileSize: pick([11, 13, 13], random),
  workPiles: pick([4, 4, 5, 6], random),
  turnCount: pick([1, 2, 3, 3], random),
  penaltyPerCard: pick([0, 1, 2, 2, 3, 5], random),
  callBonus: pick([0, 0, 5, 10, 20], random),
  slideUnder: random() < 0.3,
  jokers: random() < 0.3,
});

const leadOf = (scores: readonly Score[], seat: number): number =>
  scores.reduce((lead, { points }) => lead + itemAt(scores, seat).points - points, 0) / (scores.length - 1);

/** Plays as `expert` does, but draws each option by its chance, and records it. */
function samplingPolicy(learner: ActorCritic, decisions: Decision[]): Policy {
  let lead = 0;
  const policy = expertPolicy((context, options, mayTurn) => {
    const encoded = {
      context: learner.encode([context]),
      options: options.map((option) => learner.encode(option)),
      mayTurn,
    };
    const picked = learner.sample(encoded);
    decisions.push({ ...encoded, picked, lead });
    return picked;
  });
  return (situation) => {
    lead = leadOf(scoreHand(situation.view, null), situation.seat);
    return policy(situation);
  };
}

/** Plays one hand and learns from it. Gives the learner's lead if it met one `hard` bot under the standard rules. */
function trainOnHand(
  learner: ActorCritic,
  seed: string,
  entropyBonus: number,
  random: Random,
): number | null {
  const rules = random() < 0.25 ? houseRules(random) : undefined;
  // A seat with no list of decisions is played by `hard`.
  const decisions = Array.from(
    { length: pick([2, 2, 2, 2, 2, 3, 4, 4], random) },
    (_, seat): Decision[] | null => (seat === 0 || random() < 0.5 ? [] : null),
  );
  const seats = decisions.map(() => ({ places: [{ kind: 'bot', level: 'hard' } as const] }));
  const match = createMatch({ matchId: seed, hostId: 'host', seed, seeded: true, rules, seats }, 0);
  if (isRefusal(match)) throw new Error(match.message);
  const policies = decisions.map((own) => (own === null ? undefined : samplingPolicy(learner, own)));
  const scores = rollOut(match.state, {
    seed,
    playerAt: (seat) => ({ paceMs: PACE_MS.expert, policy: policies[seat] }),
  });
  for (const [seat, own] of decisions.entries()) {
    if (own !== null) learner.learn(own, leadOf(scores, seat), entropyBonus);
  }
  return rules === undefined && decisions.length === 2 && decisions[1] === null ? leadOf(scores, 0) : null;
}

/** Trains a new network by play against itself and `hard`. The same number of hands gives the same weights. */
export function* train(total: number): Generator<Checkpoint> {
  const random = seededRandom('training');
  const learner = new ActorCritic(random);
  const leads: number[] = [];
  for (let hands = 1; hands <= total; hands++) {
    const remaining = 1 - hands / total;
    const lead = trainOnHand(learner, `training:${hands}`, ENTROPY_BONUS * remaining, random);
    if (lead !== null) leads.push(lead);
    if (hands % HANDS_PER_STEP === 0) learner.step(RATE * (0.03 + remaining));
    if (hands % Math.ceil(total / CHECKPOINTS) === 0 || hands === total) {
      yield { hands, weights: learner.weights, leads: leads.splice(0) };
    }
  }
}
