import { Bot, seededRandom } from '#nertz/bots';
import { createMatch, isOver, Link, Referee, toLive } from '#nertz/domain';
import { playMatch } from './report-table.js';

/** As the simulator plays, except that a card arrives `reachMs` on average after its player has chosen it. */
function playWithHands(seed, players) {
  const seats = players.map(() => ({ places: [{ kind: 'bot', level: 'hard' }] }));
  const rules = { maxHands: 1, targetScore: 1000 };
  const match = createMatch({ matchId: seed, hostId: 'host', seats, rules, seed, seeded: true }, 0);
  const log = [...match.events];
  const referee = new Referee(match.state);
  const random = seededRandom(`${seed} reach`);
  const { view } = match.state;
  const table = players.map((player, seat) => {
    const playerId = view.seats[seat].players[0].id;
    const link = new Link();
    link.record(0);
    referee.submitNotice({ type: 'arrive', playerId }, 0);
    const bot = new Bot(playerId, player, `${seed}:${seat}:0`, view, 0);
    return { playerId, standIn: false, link, bot, reachMs: player.reachMs ?? 0, held: null };
  });
  const dueAt = ({ bot, held }) => held?.at ?? bot.wakeAt;
  for (let now = 0, sent = 0; !isOver(referee.state.view);) {
    const next = table.reduce((first, one) => (dueAt(one) < dueAt(first) ? one : first));
    now = Math.max(now, Math.min(dueAt(next), referee.dueAt));
    if (referee.dueAt <= now) {
      const { events, state, ticket, refusal } = referee.next(now);
      log.push(...events);
      for (const { bot } of table) bot.see(state.view, events.map(toLive), now);
      ticket?.bot.answered(refusal === undefined, now);
    } else if (next.held === null) {
      const command = next.bot.act(now);
      if (command === null) continue;
      const reach = command.type === 'turn' || command.type === 'vote' ? 0 : next.reachMs * (0.5 + random());
      next.held = { id: String(++sent), hand: 1, at: now + Math.round(reach), command };
    } else {
      referee.submitCommand(next, next.held, now, next);
      next.held = null;
    }
  }
  return log;
}

/** The log of one hand. A player with `reachMs` moves cards more slowly than it turns the stock, as people do. */
export const playHand = (seed, players) =>
  players.some(({ reachMs }) => reachMs) ? playWithHands(seed, players) : playMatch(seed, players);
