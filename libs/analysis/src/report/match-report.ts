import { itemAt } from '@nertz/domain';
import type { KeptHand, PlayerReport, Report } from '@nertz/protocol';
import { measuresOf } from '../facts/measures.js';
import { REPORT_VERSION } from './hand-report.js';
import { lapsesOver } from './lapses.js';
import { summed } from './parts.js';
import { takeawayOf } from './takeaway.js';

function playersOver(kept: readonly KeptHand[]): PlayerReport[] {
  const rows = kept.flatMap(({ report, reactionsMs }) =>
    report.players.map((player, index) => ({ report, player, reactionsMs: itemAt(reactionsMs, index) })),
  );
  const latest = new Map(rows.map(({ player }) => [player.playerId, player]));
  return [...latest.values()]
    .sort((one, other) => one.seat - other.seat)
    .map((last) => {
      const own = rows.filter(({ player }) => player.playerId === last.playerId);
      const whole = {
        ...last,
        measures: measuresOf(
          own.map(({ player, reactionsMs }) => ({ counts: player.measures, reactionsMs })),
        ),
        ...lapsesOver(own.map(({ player }) => player)),
      };
      return {
        ...whole,
        takeaway: takeawayOf(
          whole,
          own.map(({ report }) => report),
        ),
      };
    });
}

/** Puts the reports on some hands of one match together. */
export function matchReport(matchId: string, kept: readonly KeptHand[]): Report {
  const hands = kept.map(({ report }) => report);
  const seats = (hands[0]?.seats ?? []).map((_, seat) =>
    summed(hands.map((hand) => itemAt(hand.seats, seat))),
  );
  return { matchId, version: REPORT_VERSION, seats, players: playersOver(kept), hands };
}
