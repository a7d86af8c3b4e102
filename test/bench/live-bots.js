// Whether one worker keeps 500 live bots at their normal pace.
import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes, rounded } from './rig/figures.js';
import { machine, query, startRoles } from './rig/servers.js';
import { call, SEATS, several } from './rig/tables.js';

const SECONDS = 30;
const { gateway, worker, databaseUrl } = await startRoles();
const { token } = await call(gateway.url, 'POST', '/v1/players', null, { name: 'Host' });
const seats = SEATS.map(() => ({ kind: 'bot', level: 'hard' }));

// Each load has new tables and the same stretch of the first hand, so that the paces compare.
const rows = {};
for (const bots of [40, 500]) {
  const matches = await several(bots / SEATS.length, () =>
    call(gateway.url, 'POST', '/v1/matches', token, { seats }),
  );
  await sleep(5000);
  const [before, from] = [await worker.usage(), Date.now()];
  await sleep(SECONDS * 1000);
  const [after, to] = [await worker.usage(), Date.now()];
  const [{ actions, active }] = await query(
    databaseUrl,
    `SELECT count(*)::int AS actions, count(DISTINCT (match_id, body->>'playerId'))::int AS active FROM events
    WHERE match_id = ANY ($1) AND body->>'commandId' IS NOT NULL AND (body->>'at')::bigint BETWEEN $2 AND $3`,
    [matches.map(({ id }) => id), from, to],
  );
  rows[bots] = {
    playing: active,
    'ms an action': rounded(((to - from) * bots) / actions),
    'worker CPU': `${rounded((after.cpuUs - before.cpuUs) / (to - from) / 10)}%`,
    'worker MB': megabytes(after.rss),
  };
  await several(matches.length, (index) =>
    call(gateway.url, 'POST', `/v1/matches/${matches[index].id}/end`, token),
  );
}
console.log(`Hard bots on one worker, for ${SECONDS} s. ${machine()}`);
console.table(rows);
process.exit();
