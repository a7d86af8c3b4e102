import './report.css';
import { itemAt } from '@nertz/domain';
import type { PlayerReport, Report } from '@nertz/protocol';
import { type ReactNode, useId } from 'react';
import { MeasureTable } from '../charts/measure-table.js';
import { NameOptions } from '../charts/name-options.js';
import { Empty, Panel, Waiting } from '../charts/panels.js';
import { Failure } from '../shell/failure.js';
import type { Bookmark } from '../shell/paths.js';
import { BotMark, PlayerName } from '../table/names.js';
import { isolated } from '../table/seat-words.js';
import { PileChart, PileGallery, ScoreChart } from './hand-charts.js';
import { LeadParts, PartsByHand } from './lead-parts.js';
import { hesitationsOf, type Moment, MomentList, momentMark } from './moment-list.js';
import { Races } from './races.js';
import { ReportTiles, Takeaway } from './report-tiles.js';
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
  const id = useId();
  const isShared = (name: string): boolean =>
    report.players.filter((other) => other.name === name).length > 1;
  const options = report.players.map((player, index) => ({
    value: player.playerId,
    label: isShared(player.name) ? `${player.name} (${index + 1})` : player.name,
    players: [player],
  }));
  return (
    <div className="setting">
      <label htmlFor={id}>Player</label>
      <BotMark player={subject} />
      <select id={id} value={subject.playerId} onChange={({ target }) => onChange(target.value)}>
        <NameOptions of={options} />
      </select>
    </div>
  );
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

interface BodyProps {
  /** It has at least one hand. */
  readonly report: Report;
  readonly subject: PlayerReport;
  readonly onWatch: (bookmark: Bookmark) => void;
  readonly onHand?: (hand: number) => void;
}

export function ReportBody({ report, subject, onWatch, onHand }: BodyProps): ReactNode {
  const { hands, players, seats } = report;
  const { seat, keyMoments } = subject;
  const last = itemAt(hands, hands.length - 1);
  const seatings = seats.map((_, index) => ({
    players: last.players.filter((player) => player.seat === index),
  }));
  const columns = [subject, ...players.filter((player) => player !== subject)];
  const hesitations = hesitationsOf(subject);
  const open = (moment: Moment): void => onWatch(momentMark(moment));
  return (
    <>
      <Takeaway subject={subject} />
      <ReportTiles report={report} subject={subject} />
      <div className="two-columns study-row">
        <Panel title="Key moments" note="The costliest misses. Open one to see the better move.">
          {keyMoments.length === 0 ? (
            <Empty>No single move by {isolated(subject.name)} clearly cost points.</Empty>
          ) : (
            <MomentList moments={keyMoments} onOpen={open} />
          )}
        </Panel>
        <Panel title="Hesitations" note="The longest waits with a good move in view. They count under speed.">
          {hesitations.length === 0 ? (
            <Empty>{isolated(subject.name)} never waited long with a good move in view.</Empty>
          ) : (
            <MomentList moments={hesitations} onOpen={open} />
          )}
        </Panel>
      </div>
      <LeadParts seats={seats} seatings={seatings} />
      {hands.length === 1 ? (
        <PileChart hand={last} seatings={seatings} seat={seat} />
      ) : (
        <div className="two-columns study-row">
          <PartsByHand hands={hands} seat={seat} />
          <ScoreChart hands={hands} seatings={seatings} seat={seat} />
        </div>
      )}
      {hands.length > 1 && onHand && (
        <PileGallery hands={hands} seatings={seatings} seat={seat} onHand={onHand} />
      )}
      <Panel
        title="Measures"
        note={
          players.some((player) => player.measures.standInActions > 0)
            ? 'A stand-in’s moves are not counted.'
            : undefined
        }
      >
        <MeasureTable
          columns={columns.map((player) => ({
            ...player,
            name: <PlayerName player={player} />,
            marked: player === subject,
          }))}
        />
      </Panel>
      <Races hands={hands} onWatch={onWatch} />
    </>
  );
}
