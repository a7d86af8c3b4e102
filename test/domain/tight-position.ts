import {
  buildsOn,
  type Card,
  type Face,
  faceBelow,
  faceOf,
  FACES,
  JOKERS,
  type LaidCard,
  rankOf,
} from '../../libs/domain/src/index.js';
import type { Dice } from './dice.js';
import type { LayoutText } from './position.js';

const BY_RANK = Array.from({ length: 14 }, (_, rank) => FACES.filter((face) => rankOf(face) === rank));
const facesOf = (cards: LaidCard[]) => cards.flatMap((laid) => faceOf(laid) ?? []);

/** Piles that mostly start at two ranks, far apart: few can be emptied, and they hold many twins, between which runs move. */
function workPiles(dice: Dice, deck: Set<Card>, count: number): LaidCard[][] {
  const take = (fitting: Face[]): LaidCard[] => {
    const joker = JOKERS.find((card) => deck.has(card) && dice.percent(6));
    const faces = fitting.filter((face) => joker !== undefined || deck.has(face));
    if (faces.length === 0) return [];
    const face = dice.pick(faces);
    deck.delete(joker ?? face);
    return [joker === undefined ? face : `${joker}:${face}`];
  };
  const highest = 12 + dice.below(2);
  const piles = Array.from({ length: count }, (_, index) =>
    dice.percent(1) ? [] : take(BY_RANK[dice.percent(5) ? highest - 1 : index < 4 ? highest : highest - 6]),
  );
  for (const pile of piles) {
    for (let more = dice.pick([dice.below(3), 1, 1, 2, 2, 3, 4]); more > 0 && pile.length > 0; more--) {
      const [base] = facesOf(pile.slice(-1));
      pile.push(...take(BY_RANK[rankOf(base) - 1].filter((face) => buildsOn(face, base))));
    }
  }
  return piles;
}

/** A small layout with at most one card that could ever leave its pile, so that it is stuck or nearly so. */
export function tightPosition(
  dice: Dice,
  piles: number,
  jokers: boolean,
): { tops: Face[]; layout: LayoutText } {
  const deck = new Set<Card>(jokers ? [...FACES, ...JOKERS] : FACES);
  const work = workPiles(dice, deck, piles);
  const buried = facesOf(work.flatMap((pile) => pile.slice(0, -1)));
  const tops = [...dice.shuffled(buried).slice(0, dice.below(2)), dice.pick(FACES)].flatMap(
    (face) => faceBelow(face) ?? [],
  );
  if (dice.percent(5)) {
    // Only work cards, and few: with a space, their arrangements multiply.
    const few = work.map((pile, index) => (index < 2 ? pile.slice(0, 3) : []).join(' '));
    return { tops, layout: { nertz: '-', work: few.join('|'), stock: '-' } };
  }
  const bases = facesOf(work.flat());
  const isUseful = (card: Card) => {
    const face = faceOf(card);
    const below = face === null ? null : faceBelow(face);
    return (
      face === null || below === null || tops.includes(below) || bases.some((base) => buildsOn(face, base))
    );
  };
  const useful = dice.percent(60) ? [dice.pick([...deck].filter(isUseful))] : [];
  const useless = dice.shuffled([...deck].filter((card) => !isUseful(card)));
  const cards = dice.shuffled([...useless.slice(0, 2 + dice.below(8)), ...useful]);
  const nertz = cards.splice(0, dice.below(3));
  const waste = cards.splice(0, dice.below(cards.length + 1));
  const layout = {
    nertz: nertz.join(' '),
    work: work.map((pile) => pile.join(' ')).join('|'),
    stock: cards.join(' '),
    waste: waste.join(' '),
  };
  return { tops, layout };
}
