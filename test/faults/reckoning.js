import { isDeepStrictEqual } from 'node:util';
import { verifyReplay } from '#nertz/analysis/verify';
import { audit } from './audit.js';
import { until } from './child.js';
import { persistently } from './crowd.js';

const DERIVED = ['player_hands', 'player_matches', 'rating_history', 'ratings'];

async function derivedFrom(site, crowd) {
  const derived = {};
  for (const table of DERIVED) {
    derived[table] = await site.query(`SELECT row::text FROM ${table} AS row ORDER BY 1`);
  }
  for (const { client, id } of crowd.people) {
    derived[id] = await persistently('analytics', () => client.request('GET', `/v1/players/${id}/analytics`));
  }
  return derived;
}

function matchWrongs({ id, sent, seen }, replay) {
  const { events, match } = replay;
  const wrongs = audit(events, sent);
  const verdict = verifyReplay(replay);
  if (!verdict.ok) wrongs.push(`The replay is unsound: ${JSON.stringify(verdict)}`);
  if (match.status !== 'finished') wrongs.push(`It is ${match.status}`);
  const phantom = seen.find(
    ({ seq, type, at }) => events[seq - 1]?.type !== type || events[seq - 1].at !== at,
  );
  if (phantom !== undefined) wrongs.push(`A client was shown a seq ${phantom.seq} that is not the log's`);
  return wrongs.map((wrong) => `${id}: ${wrong}`);
}

/** Once the matches are over: what is wrong with their logs, and with all that was derived from them. */
export async function reckon(site, crowd) {
  await until('owed work', async () => (await site.query('SELECT FROM owed_work')).length === 0);
  const wrongs = [];
  const hands = new Map(crowd.people.map(({ id }) => [id, 0]));
  for (const match of crowd.matches) {
    const replay = await persistently('a replay', () => crowd.people[0].client.getReplay(match.id));
    wrongs.push(...matchWrongs(match, replay));
    for (const { playerId } of match.tables)
      hands.set(playerId, hands.get(playerId) + replay.match.handsPlayed);
  }

  const before = await derivedFrom(site, crowd);
  for (const [id, played] of hands) {
    const counted = before[id].totals.hands;
    if (counted !== played)
      wrongs.push(`Player ${id} played ${played} hands, and analytics count ${counted}`);
  }
  // Emptied first, so that nothing can be equal for having been left alone.
  await site.query(`TRUNCATE ${DERIVED.join(', ')}`);
  await site.nertz('rebuild').succeeds();
  const after = await derivedFrom(site, crowd);
  for (const [name, rows] of Object.entries(before)) {
    if (rows.length === 0) wrongs.push(`Nothing was derived in ${name}`);
    if (!isDeepStrictEqual(rows, after[name])) wrongs.push(`A rebuild changed ${name}`);
  }
  return wrongs;
}
