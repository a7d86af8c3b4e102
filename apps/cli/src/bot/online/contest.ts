import type { NertzClient, TournamentSnapshot } from '@nertz/client';
import { UserError } from '../../user-error.js';
import { retry } from './retry.js';

/** The code in a tournament's link, or the text itself. */
const codeIn = (text: string): string => /\/t\/([\w-]+)/.exec(text)?.[1] ?? text;

const table = ({ standings }: TournamentSnapshot): string[] =>
  standings.map(
    ({ rank, score, name }) => `${String(rank).padStart(4)} ${score.toFixed(1).padStart(7)}  ${name}`,
  );

/** Enters a tournament, and resolves once it is over or the signal aborts. Its tables come to the inbox meanwhile. */
export async function compete(
  client: NertzClient,
  playerId: string,
  code: string,
  signal: AbortSignal,
): Promise<void> {
  const { id, title, rounds } = await retry(
    () => client.tournaments.enter(codeIn(code)),
    signal,
    console.log,
  );
  console.log(
    `Entered ${title}, which has ${rounds} ${rounds === 1 ? 'round' : 'rounds'}: ${client.url}/t/${id}`,
  );
  const followed = client.tournaments.follow(id, { signal });
  let isOut = false;
  followed.subscribe(() => {
    const { tournament } = followed.snapshot();
    if (tournament === null) return;
    isOut = !tournament.entrants.some((entrant) => entrant.playerId === playerId);
    if (isOut || tournament.endedAt !== null) followed.close();
  });
  const closure = await followed.closed;
  if (closure.reason !== 'closed') throw new UserError(closure.message);
  if (isOut) throw new UserError('The bot is no longer entered in the tournament.');
  const snapshot = followed.snapshot();
  if (snapshot.tournament?.endedAt)
    console.log([`The tournament is ${snapshot.tournament.status}`, ...table(snapshot)].join('\n'));
}
