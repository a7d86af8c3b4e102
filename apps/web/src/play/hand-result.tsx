import { isOver, itemAt, type View } from '@nertz/domain';
import { type ReactNode, useEffect, useState } from 'react';
import { counted } from '../cards/card-names.js';
import { type LiveTableProps, useIsHost } from '../matches/live-table.js';
import { client } from '../shell/identity.js';
import { Failure, useAction } from '../shell/use-action.js';
import { ScoreSheet } from '../table/score-sheet.js';
import { seatName } from '../table/seat-words.js';
import { Confetti } from './confetti.js';
import { AfterMatch, BeforeNextHand, pauseWords } from './next-steps.js';

/** Long enough for the last cards to land, and for hurried taps to stop before buttons appear under them. */
const SHOUT_MS = 1400;

function handHeadline({ result, seats }: View, seat: number | null): string {
  if (result === null) return 'The hand was not scored';
  if (result.caller === null) return 'Blocked: no card can move';
  return `${result.caller === seat ? 'You' : seatName(itemAt(seats, result.caller))} called Nertz`;
}

function matchHeadline({ winners, seats, endReason }: View, seat: number | null): string {
  if (endReason === 'abandoned') return 'The match was abandoned';
  if (winners.length === 0) return 'The host ended the match';
  const names = winners.map((winner) => (winner === seat ? 'You' : seatName(itemAt(seats, winner))));
  if (winners.length > 1) return `${names.join(' and ')} share the win`;
  if (winners[0] === seat) return 'You win!';
  return `${names[0]} ${itemAt(seats, itemAt(winners, 0)).players.length > 1 ? 'win' : 'wins'}`;
}

function matchSummary(view: View, seat: number | null): string {
  if (view.result === null) return `Ended early · hand ${view.hand} was not scored`;
  return `${counted(view.hand, 'hand')} · ${view.endReason === 'host' ? 'ended early' : handHeadline(view, seat)}`;
}

/** What follows a hand: the call, then the score sheet and the way on. */
export function HandResult({
  table,
  snapshot,
  nearMiss,
}: LiveTableProps & { readonly nearMiss: string | null }): ReactNode {
  const { predicted: view, seat } = snapshot;
  const [shouting, setShouting] = useState(view.result !== null);
  useEffect(() => {
    const timer = setTimeout(() => setShouting(false), SHOUT_MS);
    return () => clearTimeout(timer);
  }, []);
  const over = isOver(view);
  if (shouting) {
    return (
      <div className="veil shout" role="alert">
        <b>{view.result?.caller === null ? 'Blocked' : 'Nertz!'}</b>
        <p>
          {handHeadline(view, seat)}
          {nearMiss !== null && <small>{nearMiss}</small>}
        </p>
      </div>
    );
  }
  return (
    <div className="veil">
      {seat !== null && view.winners.includes(seat) && <Confetti />}
      <section className={over ? 'panel sheet stack final' : 'panel sheet stack'} aria-label="Score sheet">
        <header>
          <h2>{over ? matchHeadline(view, seat) : handHeadline(view, seat)}</h2>
          <p className="muted">
            {over ? matchSummary(view, seat) : `Hand ${view.hand} · first to ${view.rules.targetScore} wins`}
          </p>
          {nearMiss !== null && <p className="near-miss">{nearMiss}</p>}
        </header>
        <ScoreSheet view={view} seat={seat} />
        {over ? (
          <AfterMatch table={table} snapshot={snapshot} />
        ) : (
          <BeforeNextHand table={table} snapshot={snapshot} />
        )}
      </section>
    </div>
  );
}

export function Paused({ view }: { readonly view: View }): ReactNode {
  const resuming = useAction();
  const isHost = useIsHost(view);
  const byHost = view.pausedBy === 'host';
  return (
    <div className="veil">
      <section className="panel sheet stack paused" aria-label="Paused">
        <h2>Paused</h2>
        <p className="muted">{byHost ? pauseWords(isHost) : 'Play goes on when a player returns.'}</p>
        {byHost && isHost && (
          <button
            type="button"
            className="button primary"
            onClick={() => resuming.run(() => client.resumeMatch(view.matchId))}
          >
            Resume
          </button>
        )}
        <Failure of={resuming} />
      </section>
    </div>
  );
}
