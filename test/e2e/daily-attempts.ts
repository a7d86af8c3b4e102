import assert from 'node:assert';
import { randomUUID } from 'node:crypto';
import { DailyAttemptStore } from '#nertz/store';
import { playOut, type SimulatedPlayer } from '../../libs/bots/src/index.js';
import { createMatch, DAILY_RULES, decide, isRefusal, NO_HOST } from '../../libs/domain/src/index.js';
import type { Account, Archive, Played } from './analytics-archive.js';

const BOT = { places: [{ kind: 'bot', level: 'medium' }] } as const;

interface Manner {
  /** Who plays for the account. The same player on the same day gets the same result. */
  as?: SimulatedPlayer;
  at?: string;
  /** How often the connection drops in the first hand. */
  drops?: number;
}

/** Stores a whole attempt at a day's deal, played in virtual time. */
export async function playedAttempt(
  archive: Archive,
  account: Account,
  date: string,
  { as = { level: 'hard' }, at = '08:00', drops = 0 }: Manner = {},
): Promise<Played> {
  const attempts = new DailyAttemptStore(archive.source);
  // A known seed, so that a test knows who comes first.
  await archive.source.query('INSERT INTO daily_deals VALUES ($1, $2) ON CONFLICT DO NOTHING', [
    date,
    `the seed of ${date}`,
  ]);
  const time = Date.parse(`${date}T${at}Z`);
  const { id: playerId, name, kind } = account;
  const match = createMatch(
    {
      matchId: randomUUID(),
      hostId: NO_HOST,
      origin: { kind: 'daily', id: date },
      seed: await attempts.seedOf(date),
      seeded: false,
      rules: DAILY_RULES,
      seats: [{ places: [{ kind: 'player', account: { id: playerId, name, kind } }] }, BOT, BOT, BOT],
    },
    time,
  );
  assert(!isRefusal(match));
  const log = [...match.events];
  let { state } = match;
  const ready = { type: 'command', playerId, commandId: 'ready', hand: 0, command: { type: 'ready' } };
  const drop = [
    { type: 'depart', playerId, reason: 'dropped' },
    { type: 'arrive', playerId },
  ];
  for (const input of [{ ...ready, receivedAt: time }, ...Array.from({ length: drops }, () => drop).flat()]) {
    const decision = decide(state, input, { at: time, actedAt: time });
    log.push(...decision.events);
    state = decision.state;
  }
  playOut(state, {
    seed: date,
    playerAt: (seat) => (seat === 0 ? as : { level: 'medium' }),
    onRuling: ({ events }) => log.push(...events),
  });
  return archive.store(log, attempts.attempting(playerId, date));
}
