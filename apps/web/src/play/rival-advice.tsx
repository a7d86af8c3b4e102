import { closeRival, PACE_MS, type Rival } from '@nertz/bots';
import type { Result } from '@nertz/domain';
import type { MatchSummary } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { changeSetup, rivalName, rivalSeats, setup } from '../matches/setup.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';
import { isShort } from '../shell/short-match.js';
import { useAction } from '../shell/use-action.js';

/** The house bots of a match in which one person played alone against them; otherwise none. */
function rivalsOf({ seats }: MatchSummary, ownSeat: number): Rival[] {
  const others = seats.filter((_, seat) => seat !== ownSeat).flatMap(({ players }) => players);
  const rivals = others.flatMap(({ bot, paceMs }) =>
    bot === null || paceMs === 0 ? [] : [{ level: bot, pace: (paceMs ?? PACE_MS[bot]) / PACE_MS[bot] }],
  );
  return rivals.length === others.length && seats.every(({ players }) => players.length === 1) ? rivals : [];
}

/** After a solo match: the rivals that would make the next one close. */
export function RivalAdvice({
  match,
  own,
}: {
  readonly match: MatchSummary;
  readonly own: Result;
}): ReactNode {
  const action = useAction();
  const { rules, preset, handsPlayed: hands } = match;
  const rivals = rivalsOf(match, own.seat);
  if (rivals.length === 0 || hands === 0) return null;
  const advised = closeRival({ rivals, lead: own.lead, hands, rules });
  if (rivals.every((rival) => rivalName(rival) === rivalName(advised))) {
    return <p className="advice">{rivalName(advised)} is the closest match for you. Keep to it.</p>;
  }

  async function play(): Promise<void> {
    changeSetup(advised);
    // Only one match is short.
    const terms = isShort(rules) ? { rules: setup.get().rules } : { preset, rules };
    goToPlay((await client.createMatch({ ...terms, seats: rivalSeats(advised, rivals.length) })).id);
  }
  return (
    <div className="advice">
      For a closer match,{' '}
      <button type="button" className="link" disabled={action.busy} onClick={() => action.run(play)}>
        play {rivalName(advised)}
      </button>
      .
      <Failure of={action} />
    </div>
  );
}
