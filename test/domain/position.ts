import {
  type BotLevel,
  BOT_LEVELS,
  type Card,
  cardOf,
  type Face,
  faceBelow,
  type Foundation,
  type HiddenPiles,
  type LaidCard,
  parseCard,
  type PlacePlan,
  type SeatPlan,
  type State,
} from '../../libs/domain/src/index.js';
import { account } from './steps.js';

/**
 * One seat's cards, each pile with its top card last. Work piles are split by `|`, and `-` is an empty pile.
 * What is left out is filled so that it plays no part: high cards, and an Ace in stock that keeps the table unstuck.
 */
export interface LayoutText {
  nertz?: string;
  work?: string;
  stock?: string;
  waste?: string;
  played?: number;
  total?: number;
}

export interface Cards {
  /** The top card of each foundation. */
  foundations?: string[];
  seats?: LayoutText[];
}

export function pileOf(text: string): LaidCard[] {
  return text
    .split(' ')
    .filter((word) => word !== '' && word !== '-')
    .map((word) => {
      const card = parseCard(word);
      if (card === null) throw new Error(`${word} is not a card`);
      return card;
    });
}

const textOf = (pile: readonly LaidCard[]) => pile.join(' ') || '-';

export function layoutText({ view, piles }: State, seat: number): Required<LayoutText> {
  const { work, played, total } = view.seats[seat];
  const { nertz, stock, waste } = piles[seat];
  const texts = { nertz: textOf(nertz), stock: textOf(stock), waste: textOf(waste) };
  return { ...texts, work: work.map(textOf).join(' | '), played, total };
}

function foundationUpTo(top: Face): Foundation {
  const cards = [];
  for (let card: Face | null = top; card !== null; card = faceBelow(card)) cards.unshift({ card, seat: 0 });
  return { closed: top.startsWith('K'), cards };
}

function layoutOf(text: LayoutText, workPiles: number) {
  const named = pileOf([text.nertz, text.stock, text.waste, text.work?.replaceAll('|', ' ')].join(' '));
  const spare = (cards: string) => pileOf(cards).filter((card) => !named.map(cardOf).includes(cardOf(card)));
  const high = spare('KC KD KH KS JC JD JH JS 9D 9H 9C 9S');
  const work = text.work?.split('|').map(pileOf) ?? [];
  while (work.length < workPiles) work.push(high.splice(0, 1));
  const hidden = (pile: string | undefined, filler: LaidCard[]): Card[] =>
    (pile === undefined ? filler : pileOf(pile)).map(cardOf);
  const piles: HiddenPiles = {
    nertz: hidden(text.nertz, high.splice(0, 1)),
    stock: hidden(text.stock, spare('AC AD AH AS').slice(0, 1)),
    waste: hidden(text.waste, []),
  };
  return { work, piles };
}

/** A hand in play, with its cards replaced. */
export function withCards(state: State, { foundations = [], seats = [] }: Cards): State {
  const covered = (pile: readonly Card[]) => ({ count: pile.length, top: pile.at(-1) ?? null });
  const layouts = state.view.seats.map((_, seat) => layoutOf(seats[seat] ?? {}, state.view.rules.workPiles));
  const view = {
    ...state.view,
    foundations: foundations.map((top) => foundationUpTo(top as Face)),
    seats: state.view.seats.map((before, seat) => {
      const { work, piles } = layouts[seat];
      const { played = 0, total = before.total } = seats[seat] ?? {};
      const stock = { count: piles.stock.length };
      return {
        ...before,
        nertz: covered(piles.nertz),
        work,
        stock,
        waste: covered(piles.waste),
        played,
        total,
      };
    }),
  };
  return { ...state, view, piles: layouts.map(({ piles }) => piles) };
}

function placePlan(word: string): PlacePlan {
  if (word === 'open') return { kind: 'open' };
  if (BOT_LEVELS.includes(word as BotLevel)) return { kind: 'bot', level: word as BotLevel };
  return { kind: 'player', account: account(word, word.startsWith('program') ? 'bot' : 'human') };
}

/** `p0+q0` is two human partners, `hard` a house bot, `program1` a user's own bot, `open` an open place. */
export const seatPlan = (text: string, nertzPileSize?: number): SeatPlan => ({
  places: text.split('+').map(placePlan),
  nertzPileSize,
});

export const seatPlans = (text: string): SeatPlan[] => text.split(' ').map((word) => seatPlan(word));
