import { dailyDateOf, isOver } from '@nertz/domain';
import { unlistMatch, unrateMatch } from '@nertz/projections';
import { OrderStore, RatingStore } from '@nertz/store';
import { UserError } from '../user-error.js';
import { findMatch } from './find.js';
import { Operator } from './operator.js';
import { endTournament, unlistTournament } from './tournament-actions.js';

/** Only a match's table can add to its log, so a gateway has to do it. */
async function order(
  operator: Operator,
  kind: 'end' | 'unlist',
  matchId: string,
  done: string,
): Promise<void> {
  await operator.record(kind, matchId);
  await new OrderStore(operator.database).give(kind, matchId);
  const obeyed = await operator.isObeyed({ matchId });
  console.log(
    obeyed ? done : `Left an order to ${kind} match ${matchId}. A server carries it out as soon as it can.`,
  );
}

export const end = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const match = await findMatch(operator, typed);
    if (match === null) await endTournament(operator, typed);
    else if (isOver(match)) console.log(`Match ${match.id} is over already.`);
    else await order(operator, 'end', match.id, `Ended match ${match.id}. Any finished hands count.`);
  });

export const unlist = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const match = await findMatch(operator, typed);
    if (match === null) return unlistTournament(operator, typed);
    const done = `Unlisted match ${match.id}. Whoever has its link can still see it.`;
    // Its host could still make it public, so it is worth an order even if it is unlisted now.
    if (!isOver(match)) return order(operator, 'unlist', match.id, done);
    if (match.visibility === 'unlisted') return console.log(`Match ${match.id} is unlisted already.`);
    await unlistMatch(operator.database, match.id);
    await operator.record('unlist', match.id);
    console.log(done);
  });

export const unrate = (typed: string): Promise<void> =>
  Operator.run(async (operator) => {
    const match = await findMatch(operator, typed);
    if (match === null) throw new UserError(`No match has the id or invite code ${JSON.stringify(typed)}`);
    const { id } = match;
    if (!isOver(match))
      throw new UserError(`Match ${id} is not over. To end it first, run: nertz admin end ${id}`);
    const isDaily = dailyDateOf(match) !== null;
    // Not `rated`: a match that was made unrated in play can still have cost its host points.
    const changes = (await new RatingStore(operator.database).changesIn([id])).get(id);
    const counts = changes?.length !== 0 || (isDaily && !match.amendments?.includes('unrated'));
    if (!counts) return console.log(`Match ${id} has changed no rating, so nothing was done.`);
    await operator.record('unrate', id);
    await unrateMatch(operator.database, id);
    console.log(
      `Unrated match ${id}, and ${isDaily ? "took it out of its day's ranks" : 'corrected the ratings that followed it'}.`,
    );
  });
