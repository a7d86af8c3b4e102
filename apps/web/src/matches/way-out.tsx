import { dailyDateOf, ORIGINS, stillPlaying } from '@nertz/domain';
import type { Stakes } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { stakeLine } from '../results/outcome-words.js';
import { endedTableWords, GIVEN_UP } from '../results/round-words.js';
import { Confirm } from '../shell/confirm.js';
import { client } from '../shell/identity.js';
import { tournamentPathOf } from '../shell/paths.js';
import type { LiveTableProps } from './live-table.js';
import { useWait } from './use-wait.js';

/** The cost changes with the score, and with how long the match has been held up. */
const REFRESH_MS = 5000;

/** A request that hangs must not keep a player in the match. */
const PATIENCE_MS = 3000;

const WAYS = {
  resign: { title: 'Resign?', verb: 'Resign', effect: 'You cannot come back to this match.' },
  end: {
    title: 'End the match?',
    verb: 'End the match',
    effect: 'It ends for everyone, and a hand in play is not scored.',
  },
  close: {
    title: 'Close the table?',
    verb: 'Close the table',
    effect: 'It closes for everyone, and its invite stops working.',
  },
} as const;

interface WayOutProps extends LiveTableProps {
  readonly way: keyof Stakes;
  readonly onDone: () => void;
  readonly onClose: () => void;
}

/** Says what resigning or ending the match will cost, and then does it. */
export function WayOut({ table, snapshot: { view, seat }, way, onDone, onClose }: WayOutProps): ReactNode {
  const { matchId, hand } = view;
  const inTournament = tournamentPathOf(view) !== null;
  const stakes = useQuery({
    queryKey: ['stakes', matchId, hand],
    queryFn: () => client.getStakes(matchId),
    refetchInterval: REFRESH_MS,
    enabled: !inTournament,
  });
  const [openedAt] = useState(() => table.now());
  const settled = useWait(table, openedAt + PATIENCE_MS) === 0 || stakes.isFetched || inTournament;
  const { title, verb, effect } = WAYS[hand === 0 && !inTournament ? 'close' : way];
  const stake = stakes.data?.[way];
  function cost(): string {
    if (dailyDateOf(view) !== null) return 'You will not be ranked today, and there is no second try.';
    if (inTournament) return way === 'end' ? endedTableWords(view, seat) : GIVEN_UP;
    if (stake) return stakeLine(stake);
    if (hand === 0) return 'No hand has been dealt, so this costs nobody anything.';
    if (stake === null) return 'This costs you nothing. The totals of the finished hands stand.';
    return settled
      ? 'The cost could not be worked out just now. For a player, this usually counts as giving up.'
      : 'Working out what this will cost…';
  }
  async function leave(): Promise<void> {
    if (way === 'end') await client.endMatch(matchId);
    else {
      const answer = await table.send({ type: 'resign' });
      if (!answer.ok) throw new Error(answer.message);
    }
    onDone();
  }
  return (
    <Confirm title={title} verb={verb} cancel="Stay" disabled={!settled} onConfirm={leave} onClose={onClose}>
      <output>
        <b>{cost()}</b>
      </output>
      <p className="muted">
        {effect}
        {inTournament && ' The tournament goes on.'}
        {stake?.outcome === 'gave_up' &&
          ORIGINS[view.origin.kind].mayAgree &&
          stillPlaying(view).length > 1 &&
          ' To stop with nobody giving up, choose “Offer to end” in the menu.'}
      </p>
    </Confirm>
  );
}
