import { describe, expect, it } from '@jest/globals';
import { seededRandom } from '@nertz/bots';
import { networkPicker } from '../../../libs/bots/src/expert/network.js';
import { WEIGHTS } from '../../../libs/bots/src/expert/weights.js';
import { ActorCritic } from './actor-critic.js';
import { Network, UNITS } from './network.js';
import { train } from './train.js';

describe('the trainer', () => {
  it('finds the gradient that finite differences give', () => {
    const network = new Network(seededRandom('gradient'));
    const input = [
      { row: 1, value: 0.7 },
      { row: 2, value: -0.4 },
    ];
    const hidden = () => network.feed(new Float64Array(UNITS), input);
    const sums = hidden();
    const score = network.score(sums);
    network.backFromScore(sums, 1);
    network.backToInput(sums, input);
    for (let index = 0; index < 4 * UNITS; index++) {
      network.weights[index] += 1e-7;
      expect(network.gradient[index]).toBeCloseTo((network.score(hidden()) - score) / 1e-7, 5);
      network.weights[index] -= 1e-7;
    }
  });

  it.each([0, 1, 2])(
    'learns to take option %i if that pays, and so does expert with its weights',
    (paying) => {
      const learner = new ActorCritic(seededRandom('options'));
      const context = { always: 1 };
      const options = [[{ turn: 1 }], [{ nertzPlay: 1 }], [{ call: 1 }]];
      const encoded = {
        context: learner.encode([context]),
        options: options.map((option) => learner.encode(option)),
        mayTurn: true,
      };
      for (let hand = 0; hand < 80; hand++) {
        const picked = learner.sample(encoded);
        learner.learn([{ ...encoded, picked, lead: 0 }], picked === paying ? 5 : -5, 0);
        learner.step(0.01);
      }
      expect(learner.chances(encoded)[paying]).toBeGreaterThan(0.9);
      expect(networkPicker(learner.weights)(context, options, true)).toBe(paying);
    },
  );

  it('plays real hands, and moves the weights of the features that expert uses', () => {
    const checkpoints = [...train(16)];
    const [first, last] = [checkpoints[0], checkpoints.at(-1)];
    expect(last.hands).toBe(16);
    expect(last.weights.output).not.toBe(first.weights.output);
    // A rare feature, such as `joker`, gets its row only once it has come up.
    expect(Object.keys(WEIGHTS)).toEqual(expect.arrayContaining(Object.keys(last.weights)));
    expect(last.weights.nertzPlay).not.toBe(first.weights.nertzPlay);
    for (const row of Object.values(last.weights)) expect(row).toMatch(/^-?\d+( -?\d+){39}$/);
  });
});
