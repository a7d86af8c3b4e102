import { playOut, type SimulatedPlayer } from '../../libs/bots/src/index.js';
import { createMatch, isRefusal, type MatchEvent, type MatchPlan } from '../../libs/domain/src/index.js';

/** The log of a match that bots play to its end in virtual time, at whoever's places. */
export function simulated(plan: MatchPlan, players: SimulatedPlayer[], createdAt = 0): MatchEvent[] {
  const match = createMatch(plan, createdAt);
  if (isRefusal(match)) throw new Error(match.message);
  const log = [...match.events];
  playOut(match.state, {
    seed: plan.seed,
    playerAt: (seat) => players[seat],
    onRuling: ({ events }) => log.push(...events),
  });
  return log;
}
