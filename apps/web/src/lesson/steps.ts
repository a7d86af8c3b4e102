import { type Card, type Command, type DealtLayout, FACES } from '@nertz/domain';

export interface Step {
  readonly title: string;
  readonly text: string;
  /** The one move that goes on to the next step. */
  readonly move: Command;
  /** Any space will do, and not only the one that `move` names. */
  readonly anySpace?: true;
  /** What the rival plays as the step begins. */
  readonly rivalPlays?: Card;
}

/** Piles are written from the top. The cards that are not named lie at the bottom of the stock. */
function layout(nertz: Card[], work: Card[], stock: Card[]): DealtLayout {
  const rest = FACES.filter((face) => ![...nertz, ...work, ...stock].includes(face));
  return {
    nertz: nertz.toReversed(),
    work: work.map((card) => [card]),
    stock: [...rest, ...stock.toReversed()],
  };
}

export const DEAL: readonly DealtLayout[] = [
  layout(['6C', '3H', 'KD', '5H'], ['AH', '8S', '7D', 'JC'], ['9C', '2S', '4H']),
  layout(['2H', '9D', 'QS', '6S'], ['KC', '5D', '9H', '7H'], []),
];

export const STEPS: readonly Step[] = [
  {
    title: 'An Ace',
    text: 'Cards in the middle score a point each, and any Ace starts a pile there. Tap your Ace of hearts.',
    move: { type: 'play', card: 'AH' },
  },
  {
    title: 'Building',
    text: 'Your four work piles build down, red on black and black on red. Tap the red Seven, or drag it to the black Eight.',
    move: { type: 'move', card: '7D', pile: 1 },
  },
  {
    title: 'The Nertz pile',
    text: 'This is the pile that you race to empty, so play from it whenever you can. Its black Six fits on your Seven.',
    move: { type: 'move', card: '6C', pile: 1 },
  },
  {
    title: 'The middle is shared',
    text: 'There are no turns. Your rival has put a Two on your Ace, so your Three of hearts fits. Play it before they do.',
    move: { type: 'play', card: '3H' },
    rivalPlays: '2H',
  },
  {
    title: 'A space',
    text: 'An empty work pile takes any card. Save your spaces for the Nertz pile, and move its King into one.',
    move: { type: 'move', card: 'KD', pile: 0 },
    anySpace: true,
  },
  {
    title: 'The stock',
    text: 'Your Five of hearts needs a Four in the middle first. Tap the stock to turn over three more cards.',
    move: { type: 'turn' },
  },
  {
    title: 'The waste',
    text: 'You may play the top card that you have turned. It is the Four of hearts, so send it to the middle.',
    move: { type: 'play', card: '4H' },
  },
  {
    title: 'The last card',
    text: 'Now the Five fits, and it is the last card of your Nertz pile. Play it.',
    move: { type: 'play', card: '5H' },
  },
  {
    title: 'The call',
    text: 'Your Nertz pile is empty. Call Nertz to end the hand, while your rival still has cards in theirs.',
    move: { type: 'call' },
  },
];
