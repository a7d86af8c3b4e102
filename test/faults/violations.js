import { isDeepStrictEqual } from 'node:util';
import { verifyReplay } from '#nertz/analysis/verify';
import { audit } from './audit.js';
import { until } from './child.js';
import { withRetries } from './load-generator.js';

const DERIVED = ['player_hands', 'player_matches', 'rating_history', 'ratings'];

async function derivedFrom(deployment, load) {
  const derived = {};
  for (const table of DERIVED) {
    derived[table] = await deployment.query(`SELECT row::text FROM ${table} AS row ORDER BY 1`);
  }
  for (const { client, id } of load.people) {
    derived[id] = await withRetries('analytics', () => client.request('GET', `/v1/players/${id}/analytics`));
  }
  return derived;
}

function matchViolations({ id, sent, seen }, replay) {
  const { events, match } = replay;
  const violations = audit(events, sent);
  const verdict = verifyReplay(replay);
  if (!verdict.ok) violations.push(`The replay is unsound: ${JSON.stringify(verdict)}`);
  if (match.status !== 'finished') violations.push(`It is ${match.status}`);
  const phantom = seen.find(
    ({ seq, type, at }) => events[seq - 1]?.type !== type || events[seq - 1].at !== at,
  );
  if (phantom !== undefined) violations.push(`A client was shown a seq ${phantom.seq} that is not the log's`);
  return violations.map((violation) => `${id}: ${violation}`);
}

/** Once the matches are over: what is wrong with their logs, and with all that was derived from them. */
export async function findViolations(deployment, load) {
  await until('owed work', async () => (await deployment.query('SELECT FROM owed_work')).length === 0);
  const violations = [];
  const hands = new Map(load.people.map(({ id }) => [id, 0]));
  for (const match of load.matches) {
    const replay = await withRetries('a replay', () => load.people[0].client.getReplay(match.id));
    violations.push(...matchViolations(match, replay));
    for (const { playerId } of match.tables)
      hands.set(playerId, hands.get(playerId) + replay.match.handsPlayed);
  }

  const before = await derivedFrom(deployment, load);
  for (const [id, played] of hands) {
    const counted = before[id].totals.hands;
    if (counted !== played)
      violations.push(`Player ${id} played ${played} hands, and analytics count ${counted}`);
  }
  // Emptied first, so that nothing can be equal for having been left alone.
  await deployment.query(`TRUNCATE ${DERIVED.join(', ')}`);
  await deployment.nertz('rebuild').succeeds();
  const after = await derivedFrom(deployment, load);
  for (const [name, rows] of Object.entries(before)) {
    if (rows.length === 0) violations.push(`Nothing was derived in ${name}`);
    if (!isDeepStrictEqual(rows, after[name])) violations.push(`A rebuild changed ${name}`);
  }
  return violations;
}
