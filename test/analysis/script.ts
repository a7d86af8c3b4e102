import { type Card, fold, type MatchEvent, type MatchPlan, playersOf } from '../../libs/domain/src/index.js';
import { givenLobby, pileOf, player, Scene, type Step } from '../domain/scene.js';

/** One seat's deal, each pile with its top card last. Work piles are split by `|`. */
export interface Deal {
  nertz?: string;
  work?: string;
  stock?: string;
}

// High cards that go nowhere, and an Ace deep in the stock, which keeps the table from being stuck.
const layoutOf = ({ nertz = '9C', work = 'KC | KD | KH | KS', stock = 'AS JC JD JH' }: Deal = {}) => ({
  nertz: pileOf(nertz) as Card[],
  work: work.split('|').map((pile) => pileOf(pile) as Card[]),
  stock: pileOf(stock) as Card[],
});

/** The whole log of a match whose first hand is dealt at time 0 with the given cards, and then goes as scripted. */
export function scripted(
  { players = 'p0 p1', deal = [], ...plan }: Partial<MatchPlan> & { players?: string; deal?: Deal[] },
  ...steps: Step[]
): MatchEvent[] {
  const lobby = givenLobby(players, { ...plan, rules: { countdownMs: 0, ...plan.rules } });
  const created = lobby.events;
  const everyone = playersOf(lobby.view).map(({ id }) => player(id ?? ''));
  const coming = [...everyone.map((one) => one.arrives()), ...everyone.map((one) => one.readies())];
  const opening = [...created, ...lobby.when(...coming.map((step) => ({ ...step, at: 0 }))).events].map(
    (event) =>
      event.type === 'HandDealt'
        ? { ...event, layouts: event.layouts.map((_, seat) => layoutOf(deal[seat])) }
        : event,
  );
  const scene = new Scene(fold(opening)).when(...steps);
  const refusal = scene.refusals.find(({ code }) => code !== 'race_lost');
  if (refusal !== undefined) throw new Error(`The script was refused: ${refusal.message}`);
  return [...opening, ...scene.events];
}

export const at = (time: number, step: Step): Step => ({ ...step, at: time });
