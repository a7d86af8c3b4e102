import { dailyDateOf, isOver, itemAt, type EndReason, type View } from '@nertz/domain';
import type { ReactNode } from 'react';
import { counted } from '../cards/card-names.js';
import type { LiveTableProps } from '../matches/live-table.js';
import { SaveLinkOffer } from '../players/save-link-offer.js';
import { handEnding } from '../results/hand-words.js';
import { headlineOf, ratingLine, resultFor } from '../results/outcome-words.js';
import { roundLine } from '../results/round-words.js';
import { ScoreSheet } from '../results/score-sheet.js';
import { UnlistMatch } from '../results/unlist-match.js';
import { useFinalSummary } from '../results/use-final-summary.js';
import { Failure } from '../shell/failure.js';
import { useIdentity } from '../shell/identity.js';
import { tournamentPathOf } from '../shell/paths.js';
import { handWords } from '../shell/rule-words.js';
import { useElapsed } from '../shell/use-elapsed.js';
import { seatName } from '../table/seat-words.js';
import { AfterMatch } from './after-match.js';
import { BeforeNextHand } from './before-next-hand.js';
import { Confetti } from './confetti.js';
import { FreeExit, HostsPause } from './held-up.js';
import { RivalAdvice } from './rival-advice.js';
import { Sheet } from './sheet.js';

/** Long enough for the last cards to land, and for hurried taps to stop before buttons appear under them. */
const SHOUT_MS = 1400;

function handHeadline({ result, seats }: View, seat: number | null): string {
  if (result === null) return 'The hand was not scored';
  const { caller } = result;
  return handEnding(
    result,
    caller === null ? null : caller === seat ? 'You' : seatName(itemAt(seats, caller)),
  );
}

const EARLY_ENDS: Partial<Record<EndReason, string>> = {
  host: 'Ended early',
  abandoned: 'Ended early',
  agreed: 'Ended by agreement',
  time: 'Time ran out',
  operator: 'Ended by the server’s operator',
};

function matchSummary(view: View, seat: number | null): string {
  const early = view.endReason === null ? undefined : EARLY_ENDS[view.endReason];
  if (view.result === null) return `${early ?? 'Ended early'} · hand ${view.hand} was not scored`;
  return `${counted(view.hand, 'hand')} · ${early ?? handHeadline(view, seat)}`;
}

/** What follows a hand: the call, then the score sheet and the way on. */
export function HandResult({
  table,
  snapshot,
  nearMiss,
  cameLate,
}: LiveTableProps & { readonly nearMiss: string | null; readonly cameLate: boolean }): ReactNode {
  const { predicted: view, seat } = snapshot;
  const shouting = !useElapsed(SHOUT_MS) && view.result !== null;
  const over = isOver(view);
  const final = useFinalSummary(view.matchId, over);
  const { match } = final;
  const player = useIdentity();
  const isDaily = dailyDateOf(view) !== null;
  const own = match && resultFor(match, player?.id);
  const rated =
    own?.unratedReason === null || match?.ratingChanges?.some((row) => row.playerId === player?.id);
  const [headline, rest] = match ? headlineOf(match, own) : ['The match is over'];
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
      {own?.outcome === 'won' && <Confetti />}
      <Sheet final={over}>
        <header>
          <h2>{over ? headline : handHeadline(view, seat)}</h2>
          {rest !== undefined && <p className="runner-up">{rest}</p>}
          <p className="muted">
            {over ? matchSummary(view, seat) : handWords(view, `first to ${view.rules.targetScore} wins`)}
          </p>
          {nearMiss !== null && <p className="near-miss">{nearMiss}</p>}
        </header>
        {/* It shows only once, so it must not lie below what a phone has room for. */}
        {player && rated && <SaveLinkOffer key={player.id} player={player} />}
        <ScoreSheet view={view} seat={seat} ending={match} />
        {match && own && !isDaily && (
          <output className="rating-line">
            {tournamentPathOf(view) === null ? ratingLine(match, own) : roundLine(own)}
          </output>
        )}
        {match && own && !isDaily && <RivalAdvice match={match} own={own} />}
        {match && <UnlistMatch match={match} className="advice" />}
        <Failure of={final} />
        {over ? (
          <AfterMatch snapshot={snapshot} played={own !== undefined} />
        ) : (
          <BeforeNextHand table={table} snapshot={snapshot} cameLate={cameLate} />
        )}
      </Sheet>
    </div>
  );
}

export function Paused({ table, snapshot }: LiveTableProps): ReactNode {
  return (
    <div className="veil">
      <section className="panel sheet stack paused" aria-label="Paused">
        <h2>Paused</h2>
        {snapshot.view.pausedBy === 'host' ? (
          <HostsPause table={table} snapshot={snapshot} />
        ) : (
          <p className="muted">Play goes on when a player returns.</p>
        )}
        <FreeExit table={table} snapshot={snapshot} />
      </section>
    </div>
  );
}
