import { describe, expect, it } from '@jest/globals';
import { PRESETS } from '@nertz/domain';
import { crowded } from '../../../../test/browser/crowded.js';
import { indexFor } from '../cards/card-index.js';
import { cardBox, fanStep, SMALL_CARD } from './geometry.js';
import { buildScene } from './scene.js';
import { spritesOf } from './sprites.js';

const SCREENS = [
  [390, 800],
  [390, 620],
  [844, 356],
  [667, 341],
  [768, 980],
  [1366, 610],
  [1920, 1036],
];

const viewOf = (seats, workPiles) =>
  crowded({ rules: { ...PRESETS.standard, workPiles }, seats: Array(seats).fill({}) });

const SLACK = 0.01;
const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > SLACK &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > SLACK;
const within = (box, { x = 0, y = 0, width, height }) =>
  box.x >= x - SLACK &&
  box.y >= y - SLACK &&
  box.x + box.width <= x + width + SLACK &&
  box.y + box.height <= y + height + SLACK;

describe.each(SCREENS)('a crowded table of %i by %i', (width, height) => {
  const scenes = [2, 3, 4, 5, 6, 7, 8].flatMap((seats) =>
    [4, 5, 6].map((piles) => buildScene(viewOf(seats, piles), 1, { width, height })),
  );

  it('keeps every card on the screen, and its parts apart', () => {
    for (const scene of scenes) {
      const cards = spritesOf(scene, false).map((sprite) => cardBox(sprite, sprite.width));
      expect(cards.filter((box) => !within(box, { width, height }))).toEqual([]);
      const parts = [
        scene.area,
        scene.rail,
        ...scene.rivals.map(({ panel }) => panel),
        ...scene.slots.map(({ box }) => box),
      ];
      expect(
        parts.filter((box, index) => parts.slice(0, index).some((other) => overlap(box, other))),
      ).toEqual([]);
    }
  });

  it('prints each covered card’s rank within the strip that shows', () => {
    for (const scene of scenes) {
      const sprites = spritesOf(scene, false);
      const pile = scene.view.seats[1].work[0].map((card) => sprites.find(({ id }) => id === `1:${card}`));
      const { y, width, cut } = pile[0];
      expect((indexFor(cut).text.y * width) / 100).toBeLessThan(pile[1].y - y - 1);
    }
  });

  it('lets no picture peep out from under the next card', () => {
    for (const scene of scenes) {
      for (const { layout } of scene.rivals.filter((rival) => rival.layout?.cardWidth >= SMALL_CARD)) {
        expect(fanStep(layout, 2) / layout.cardWidth).toBeLessThan(0.43);
      }
    }
  });

  it('keeps the large cards 44 px wide, and the foundations readable', () => {
    expect(Math.min(...scenes.map(({ layout }) => layout.cardWidth))).toBeGreaterThanOrEqual(44);
    expect(Math.min(...scenes.map(({ slots }) => slots[0].box.width))).toBeGreaterThanOrEqual(24);
  });
});

it('makes room for an Ace that a joker adds', () => {
  const foundations = ['AH', 'AH', 'X1:AH'].map((card) => ({ closed: false, cards: [{ card, seat: 0 }] }));
  const { slots } = buildScene({ ...viewOf(2, 4), foundations }, 0, { width: 390, height: 800 });
  expect(slots.filter(({ suit }) => suit === 'H').map(({ foundation }) => foundation)).toEqual([0, 1, 2]);
});
