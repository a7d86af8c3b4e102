import './report.css';
import { itemAt } from '@nertz/domain';
import type { PlayerReport, Report } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { seconds, signed, tenths, whole } from '../charts/format.js';
import { MeasureTable } from '../charts/measure-table.js';
import { Empty, Panel, Tiles, Waiting } from '../charts/panels.js';
import { Failure } from '../shell/failure.js';
import { Select } from '../shell/fields.js';
import type { Bookmark } from '../shell/paths.js';
import { isolated } from '../table/seat-words.js';
import { DealAndPlay } from './deal-and-play.js';
import { PileChart, PileGallery, ScoreChart } from './hand-charts.js';
import { MomentList, momentMark } from './moment-list.js';
import { Races } from './races.js';
import type { ReportQuery } from './use-report.js';

/** The player whom a report is read for: the one asked for if they played, or else the first person. */
export const subjectOf = ({ players }: Report, id: string | undefined): PlayerReport =>
  players.find(({ playerId }) => playerId === id) ??
  players.find(({ bot }) => bot === null) ??
  itemAt(players, 0);

export function SubjectSelect({
  report,
  subject,
  onChange,
}: {
  readonly report: Report;
  readonly subject: PlayerReport;
  readonly onChange: (id: string) => void;
}): ReactNode {
  const isShared = (name: string): boolean =>
    report.players.filter((other) => other.name === name).length > 1;
  const options = report.players.map(
    ({ playerId, name }, index) => [playerId, isShared(name) ? `${name} (${index + 1})` : name] as const,
  );
  return <Select label="Player" value={subject.playerId} options={options} onChange={onChange} />;
}

/** Stands in for a report that has not come. */
export function PendingReport({ query }: { readonly query: ReportQuery }): ReactNode {
  if (!query.isError || query.isFetching) {
    const progress = query.data?.progress;
    return (
      <Waiting>
        {progress && progress.hands > 1
          ? `Studying the match: ${progress.handsBuilt} of ${progress.hands} hands done`
          : 'Studying the play…'}
      </Waiting>
    );
  }
  return <Failure of={query} />;
}

/** A long hand lifts every seat's points, so a figure means most beside the others'. */
function besideTheTable(lead: number, margin: number): string {
  if (Math.abs(lead) <= margin) return 'About average for this table';
  return `${tenths(Math.abs(lead))} ${lead > 0 ? 'above' : 'below'} the table’s average`;
}

interface BodyProps {
  /** It has at least one hand. */
  readonly report: Report;
  readonly subject: PlayerReport;
  readonly onWatch: (bookmark: Bookmark) => void;
  readonly onHand?: (hand: number) => void;
}

export function ReportBody({ report, subject, onWatch, onHand }: BodyProps): ReactNode {
  const { hands, players, seats } = report;
  const { seat, measures, keyMoments } = subject;
  const last = itemAt(hands, hands.length - 1);
  const names = seats.map((_, index) =>
    last.players.flatMap((player) => (player.seat === index ? isolated(player.name) : [])).join(' & '),
  );
  const luck = itemAt(seats, seat);
  const meanPlay = seats.reduce((sum, { play }) => sum + play, 0) / seats.length;
  const columns = [subject, ...players.filter((player) => player !== subject)];
  return (
    <>
      <Tiles
        tiles={[
          ['Points', whole(luck.points), `${measures.cardsPlayed} played, ${measures.cardsLeft} left`],
          ['The deal was worth', tenths(luck.deal), besideTheTable(luck.luck, luck.margin)],
          ['Play added', signed(luck.play), besideTheTable(luck.play - meanPlay, luck.margin)],
          [
            'Usual reaction',
            seconds(measures.reactionMedianMs),
            `${whole(measures.actionsPerMinute)} actions a minute`,
          ],
        ]}
      />
      <div className="two-columns study-row">
        <Panel title="Key moments" note="The costliest misses. Open one to see the better move.">
          {keyMoments.length === 0 ? (
            <Empty>No single move by {isolated(subject.name)} clearly cost points.</Empty>
          ) : (
            <MomentList moments={keyMoments} onOpen={(moment) => onWatch(momentMark(moment))} />
          )}
        </Panel>
        {hands.length === 1 ? (
          <PileChart hand={last} names={names} seat={seat} />
        ) : (
          <ScoreChart hands={hands} names={names} seat={seat} />
        )}
      </div>
      <DealAndPlay seats={seats} names={names} />
      {hands.length > 1 && onHand && <PileGallery hands={hands} names={names} seat={seat} onHand={onHand} />}
      <Panel
        title="Measures"
        note={
          players.some((player) => player.measures.standInActions > 0)
            ? 'A stand-in’s moves are not counted.'
            : undefined
        }
      >
        <MeasureTable columns={columns.map((player) => ({ ...player, marked: player === subject }))} />
      </Panel>
      <Races hands={hands} onWatch={onWatch} />
    </>
  );
}
