// Trains the expert's network by actor-critic play in the simulator, and writes its weights as source.
// Usage: node test/bench/bots-train.js HANDS OUTPUT.ts
import { writeFileSync } from 'node:fs';
import { expertPolicy } from '../../dist/libs/bots/src/expert/expert.js';
import { PACE_MS, rollOut, seededRandom } from '#nertz/bots';
import { createMatch, scoreHand } from '#nertz/domain';
import { Learner } from './bots-learner.js';

const [hands, output] = [Number(process.argv[2]), process.argv[3]];
if (!(hands > 0) || output === undefined) throw new Error('Usage: bots-train.js HANDS OUTPUT.ts');

const UNITS = 40;
const HANDS_PER_STEP = 16;
const RATE = 0.004;
/** How far a later surprise is credited to a choice, for each choice in between. */
const TRACE = 0.8;
/** The worth of staying undecided, in points; it fades to nothing. */
const ENTROPY = 0.05;
const POINTS_PER_UNIT = 10;
const REPORTS = 20;

const random = seededRandom('training');
const pick = (items) => items[Math.floor(random() * items.length)];
const actor = new Learner(UNITS, random);
const critic = new Learner(UNITS, random);
const rowOf = new Map([['output', 0]]);
const shared = new Float64Array(UNITS);
const scratch = Array.from({ length: 64 }, () => new Float64Array(UNITS));

function sparse(groups) {
  const input = { rows: [], values: [] };
  for (const features of groups) {
    for (const name in features) {
      if (features[name] === 0) continue;
      if (!rowOf.has(name)) rowOf.set(name, rowOf.size);
      input.rows.push(rowOf.get(name));
      input.values.push(features[name]);
    }
  }
  return input;
}

/** The chance of each option. It leaves their hidden sums in `scratch`. */
function policy({ context, options, mayTurn }) {
  actor.feed(shared.fill(0), context);
  const scores = options.map((option, index) => {
    scratch[index].set(shared);
    return index === 0 && !mayTurn ? -Infinity : actor.score(actor.feed(scratch[index], option));
  });
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((sum, odd) => sum + odd);
  return odds.map((odd) => odd / total);
}

const leadOf = (scores, seat) =>
  scores.reduce((lead, { points }) => lead + scores[seat].points - points, 0) / (scores.length - 1);

/** A mind that draws its moves from the policy, and notes each choice. */
function pupil(choices) {
  let now;
  const mind = expertPolicy((context, options, mayTurn) => {
    const choice = { context: sparse([context]), options: options.map(sparse), mayTurn, picked: 0 };
    let draw = random();
    choice.picked = policy(choice).findIndex((chance) => (draw -= chance) < 1e-12 && chance > 0);
    choice.lead = leadOf(scoreHand(now.view, null), now.seat);
    choices.push(choice);
    return choice.picked;
  });
  return (situation) => mind((now = situation));
}

function improveActor(choice, advantage, entropyWorth) {
  const chances = policy(choice);
  const entropy = chances.reduce((sum, chance) => (chance > 0 ? sum - chance * Math.log(chance) : sum), 0);
  shared.fill(0);
  for (const [index, chance] of chances.entries()) {
    if (chance < 1e-3 && index !== choice.picked) continue;
    const gain = advantage * (Number(index === choice.picked) - chance);
    actor.backFromScore(scratch[index], gain - entropyWorth * chance * (Math.log(chance) + entropy));
    actor.backToInput(scratch[index], choice.options[index]);
    for (let unit = 0; unit < UNITS; unit++) shared[unit] += scratch[index][unit];
  }
  actor.backToInput(shared, choice.context);
}

/** The critic foretells how the lead will change from here. A choice is judged by the surprises that follow it. */
function learn(choices, finalLead, entropyWorth) {
  let later = finalLead;
  let advantage = 0;
  for (const choice of choices.toReversed()) {
    const inputs = [choice.context, choice.options[0]];
    const sums = inputs.reduce((total, input) => critic.feed(total, input), shared.fill(0));
    const expected = choice.lead + POINTS_PER_UNIT * critic.score(sums);
    advantage = later - expected + TRACE * advantage;
    later = expected;
    critic.backFromScore(sums, advantage);
    for (const input of inputs) critic.backToInput(sums, input);
    improveActor(choice, advantage, entropyWorth);
  }
}

const houseRules = () => ({
  nertzPileSize: pick([11, 13, 13]),
  workPiles: pick([4, 4, 5, 6]),
  turnCount: pick([1, 2, 3, 3]),
  penaltyPerCard: pick([0, 1, 2, 2, 3, 5]),
  callBonus: pick([0, 0, 5, 10, 20]),
  slideUnder: random() < 0.3,
  jokers: random() < 0.3,
});

/** Plays one hand and learns from it. Returns the pupil's lead, if that was two seats against `hard`. */
function practise(hand, entropyWorth) {
  const seed = `training:${hand}`;
  const rules = random() < 0.25 ? houseRules() : undefined;
  const logs = Array.from({ length: pick([2, 2, 2, 2, 2, 3, 4, 4]) }, (_, seat) =>
    seat === 0 || random() < 0.5 ? [] : null,
  );
  const seats = logs.map(() => ({ places: [{ kind: 'bot', level: 'hard' }] }));
  const { state } = createMatch({ matchId: seed, hostId: 'host', seed, seeded: true, rules, seats }, 0);
  const playerAt = (seat) => ({ paceMs: PACE_MS.expert, policy: logs[seat] ? pupil(logs[seat]) : undefined });
  const scores = rollOut(state, { seed, playerAt });
  for (const [seat, choices] of logs.entries())
    if (choices) learn(choices, leadOf(scores, seat), entropyWorth);
  return rules === undefined && logs.length === 2 && logs[1] === null ? [leadOf(scores, 0)] : [];
}

function save(hand) {
  const lines = [...rowOf].map(([name, row]) => {
    const weights = Array.from(actor.weights.subarray(row * UNITS, (row + 1) * UNITS));
    return `  ${name}: '${weights.map((weight) => Math.round(weight * 1000)).join(' ')}',\n`;
  });
  const head = `// Written by test/bench/bots-train.js, after ${hand} of ${hands} hands.\nimport type { Weights } from './network.js';\n`;
  writeFileSync(
    output,
    `${head}\n// prettier-ignore\nexport const WEIGHTS: Weights = {\n${lines.join('')}};\n`,
  );
}

let leads = [];
for (let hand = 1; hand <= hands; hand++) {
  const remaining = 1 - hand / hands;
  leads.push(...practise(hand, ENTROPY * remaining));
  if (hand % HANDS_PER_STEP === 0)
    for (const learner of [actor, critic]) learner.climb(RATE * (0.03 + remaining));
  if (hand % Math.ceil(hands / REPORTS) !== 0 && hand < hands) continue;
  const lead = leads.reduce((sum, value) => sum + value, 0) / leads.length;
  console.log(
    `${hand} hands, ${Math.round(process.uptime())} s: ${lead.toFixed(2)} points a hand ahead of hard`,
  );
  leads = [];
  save(hand);
}
