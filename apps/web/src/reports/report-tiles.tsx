import { itemAt } from '@nertz/domain';
import type { PlayerReport, Report } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { seconds, signed, whole } from '../charts/format.js';
import { type Tile, Tiles } from '../charts/panels.js';
import { PlayerName } from '../table/names.js';
import { rounded } from './lead-parts.js';

/** What to work on. The sentence names nobody, so the heading says whom it is about. */
export function Takeaway({ subject }: { readonly subject: PlayerReport }): ReactNode {
  return (
    <section className="panel takeaway" aria-label="What to work on">
      <small className="clipped">
        For <PlayerName player={subject} />
      </small>
      <p>{subject.takeaway.sentence}</p>
    </section>
  );
}

interface TilesProps {
  readonly report: Report;
  readonly subject: PlayerReport;
}

/** The lead and its parts. Where a partner or a stand-in also played the seat's cards, each tile says so. */
export function ReportTiles({ report: { seats, players }, subject }: TilesProps): ReactNode {
  const { seat, measures } = subject;
  const split = itemAt(seats, seat);
  const { points, pace, chance } = split;
  const { lead, deal, speed, choices } = rounded(split);
  const shared =
    measures.standInActions > 0 || players.some((other) => other !== subject && other.seat === seat);
  const whose = shared ? 'The whole seat' : undefined;
  const rivals = `${seats.length === 2 ? 'the rival' : 'the average rival'} ${whole(points - split.lead)}`;
  const beyond = Math.abs(split.parts.choices) > chance ? 'Beyond' : 'Within';
  const tiles: Tile[] = [
    ['Lead', signed(lead), `Scored ${whole(points)}, and ${rivals}`, whose],
    ['Deal', signed(deal), 'What equal players make of these cards', whose],
    ['Speed', signed(speed), `${seconds(pace.moveMs)} a move, ${seconds(pace.turnMs)} a turn`, whose],
    ['Choices', signed(choices), `${beyond} chance, which is ±\u00a0${chance.toFixed(1)} here`, whose],
  ];
  return <Tiles tiles={tiles} />;
}
