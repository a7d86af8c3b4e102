// Compiled and run by .ci/package against the installed package. It prints the replay of a match that it plays.
import assert from 'node:assert/strict';
import { autoplay, NertzClient } from 'nertz/client';
import { type Card, isOver, parseCard } from 'nertz/domain';

// @ts-expect-error The types came with the package, so this is not a card.
export const NO_CARD: Card = '1Z';
assert.equal(parseCard('10h'), 'TH');

const url = process.argv[2];
const page = await (await fetch(url)).text();
const script = await fetch(new URL(/<script[^>]+src="([^"]+)"/.exec(page)?.[1] ?? '/missing', url));
assert.match(script.headers.get('content-type') ?? '', /javascript/);

const client = new NertzClient({ url });
await client.signUp({ name: 'Newcomer' });
const { id } = await client.createMatch({
  rules: { maxHands: 1, nertzPileSize: 3, countdownMs: 0, idleResetMs: 1000 },
  seats: [{ kind: 'me' }, { kind: 'bot', level: 'expert', paceMs: 0 }],
});
const table = await client.join(id);
await autoplay(table, () => table.legalMoves().find(({ type }) => type !== 'move') ?? null);
table.close();
assert.ok(isOver(table.view));
await client.request('GET', `/v1/matches/${id}/analysis`);
console.log(JSON.stringify(await client.getReplay(id)));
