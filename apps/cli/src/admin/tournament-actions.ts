import { OrderStore, TournamentLog } from '@nertz/store';
import { isEnded } from '@nertz/tournament';
import { findTournament } from './find.js';
import type { Operator } from './operator.js';

async function orderAtTables(operator: Operator, kind: 'end' | 'unlist', id: string): Promise<void> {
  const { rounds } = await new TournamentLog(operator.database).read(id);
  const matchIds = rounds.flat().map(({ matchId }) => matchId);
  for (const matchId of matchIds) await new OrderStore(operator.database).give(kind, matchId);
  for (const matchId of matchIds)
    if (!(await operator.isObeyed({ matchId })))
      return console.log('A server sees to its tables as soon as it can.');
}

export async function endTournament(operator: Operator, typed: string): Promise<void> {
  const tournament = await findTournament(operator, typed);
  const { id, organiserId } = tournament;
  if (isEnded(tournament)) return console.log(`Tournament ${id} is over already.`);
  await new TournamentLog(operator.database).apply(id, { type: 'end', by: organiserId });
  await operator.record('end', id);
  console.log(`Ended tournament ${id}. Only its finished rounds count.`);
  await orderAtTables(operator, 'end', id);
}

export async function unlistTournament(operator: Operator, typed: string): Promise<void> {
  const { id } = await findTournament(operator, typed);
  await operator.record('unlist', id);
  await new TournamentLog(operator.database).unlist(id);
  console.log(`Unlisted tournament ${id} and its tables. Whoever has its link can still see it.`);
  await orderAtTables(operator, 'unlist', id);
}
