import { playOut } from '#nertz/bots';
import { createMatch } from '#nertz/domain';

/** The log of one of the hands behind the simulated drills: two to four `easy` or `medium` bots. */
export function drillHand(number) {
  const seed = `drill ${number}`;
  const level = number % 2 === 1 ? 'easy' : 'medium';
  const seats = Array.from({ length: 2 + (number % 3) }, () => ({ places: [{ kind: 'bot', level }] }));
  const match = createMatch({ matchId: 'drill', hostId: 'simulator', seed, seeded: true, seats }, 0);
  const log = [...match.events];
  playOut(match.state, {
    seed,
    until: 'hand',
    playerAt: () => ({ level }),
    onRuling: ({ events }) => log.push(...events),
  });
  return log.slice(0, log.findIndex(({ type }) => type === 'HandEnded') + 1);
}
