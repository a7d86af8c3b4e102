import { itemAt } from '@nertz/domain';
import type { PlayerReport, Report } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { seconds, signed, tenths, whole } from '../charts/format.js';
import { type Tile, Tiles } from '../charts/panels.js';
import { PlayerName } from '../table/names.js';

/** A long hand lifts every seat's points, so a figure means most beside the others'. */
function besideTheTable(lead: number, margin: number): string {
  if (Math.abs(lead) <= margin) return 'About average for this table';
  return `${tenths(Math.abs(lead))} ${lead > 0 ? 'above' : 'below'} the table’s average`;
}

interface TilesProps {
  readonly report: Report;
  readonly subject: PlayerReport;
}

/** The headline figures. Where a partner or a stand-in also played the seat's cards, each tile says whose it is. */
export function ReportTiles({ report: { seats, players }, subject }: TilesProps): ReactNode {
  const { seat, measures } = subject;
  const { points, deal, play, luck, margin } = itemAt(seats, seat);
  const meanPlay = seats.reduce((sum, other) => sum + other.play, 0) / seats.length;
  const shared =
    measures.standInActions > 0 || players.some((other) => other !== subject && other.seat === seat);
  const played = `${measures.cardsPlayed} played`;
  const left = `${measures.cardsLeft} left`;
  const pace = `${whole(measures.actionsPerMinute)} actions a minute`;
  const ofSeat = shared ? 'The whole seat' : undefined;
  const ofPlayer = shared ? (
    <>
      Only <PlayerName player={subject} />
    </>
  ) : undefined;
  const tiles: Tile[] = [
    ['Points', whole(points), shared ? `${left} in the Nertz pile` : `${played}, ${left}`, ofSeat],
    ['The deal was worth', tenths(deal), besideTheTable(luck, margin), ofSeat],
    ['Play added', signed(play), besideTheTable(play - meanPlay, margin), ofSeat],
    ['Usual reaction', seconds(measures.reactionMedianMs), shared ? `${played}, ${pace}` : pace, ofPlayer],
  ];
  return <Tiles tiles={tiles} />;
}
