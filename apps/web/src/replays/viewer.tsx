import './viewer.css';
import './playback-controls.css';
import { isOver, itemAt, placeOf } from '@nertz/domain';
import { Fragment, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { NameOptions } from '../charts/name-options.js';
import { costOf, type Moment, MomentList, momentMark } from '../reports/moment-list.js';
import { ScoreSheet } from '../results/score-sheet.js';
import { useIdentity } from '../shell/identity.js';
import type { Bookmark } from '../shell/paths.js';
import { seatName } from '../table/seat-words.js';
import { Table } from '../table/table.js';
import { BetterMove } from './better-move.js';
import { commentOn } from './commentary.js';
import { MoveList } from './move-list.js';
import { PlaybackControls } from './playback-controls.js';
import { Scrubber } from './scrubber.js';
import type { Timeline } from './timeline.js';
import { usePlayback } from './use-playback.js';
import { KEYS, useViewerKeys } from './use-viewer-keys.js';
import { XRay } from './x-ray.js';

/** What the viewer shows just now. */
export interface Position extends Required<Bookmark> {
  readonly hand: number;
}

interface ViewerProps {
  /** It has at least one frame. */
  readonly timeline: Timeline;
  readonly start?: Bookmark;
  readonly moments?: readonly Moment[];
  /** The way out, at the head of the bar. */
  readonly exit: ReactNode;
  /** What can be done from here, at the foot of the side panel. */
  readonly children?: (position: Position) => ReactNode;
}

/** A long wait may end in a miss, so one frame can have two moments. */
function Callout({ moments }: { readonly moments: readonly Moment[] }): ReactNode {
  return (
    <div className="callout panel" role="note" aria-label="Key moment">
      {moments.map((moment) => (
        <Fragment key={moment.leak}>
          <p>{moment.sentence}</p>
          <small>
            <b>{costOf(moment)}</b>
            <span className="key better">Better</span>
            {moment.made && <span className="key made">Played</span>}
          </small>
        </Fragment>
      ))}
    </div>
  );
}

/** A replay on the table, filling the screen. */
export function Viewer({ timeline, start = {}, moments = [], exit, children }: ViewerProps): ReactNode {
  const playback = usePlayback(timeline, useState(() => timeline.indexAt(start.seq ?? 1))[0]);
  const { index, playing, goTo } = playback;
  const { event, hand } = timeline.frame(index);
  const { view, piles } = useMemo(() => timeline.stateAt(event.seq), [timeline, event]);
  const dealt = useMemo(() => timeline.dealOf(hand).piles, [timeline, hand]);
  const ownSeat = placeOf(view, useIdentity()?.id ?? '')?.seat ?? 0;
  const [chosen, setSeat] = useState(start.seat ?? ownSeat);
  const seat = chosen < view.seats.length ? chosen : ownSeat;
  const [xray, setXray] = useState(start.xray ?? false);
  const toggleXray = (): void => setXray(!xray);
  useViewerKeys({
    timeline,
    playback,
    seat,
    toggleXray,
    nextSeat: () => setSeat((seat + 1) % view.seats.length),
  });

  const own = useMemo(() => moments.filter((moment) => moment.seat === seat), [moments, seat]);
  const marks = useMemo(() => own.map(({ seq }) => timeline.indexAt(seq - 1)), [timeline, own]);
  const shown = playing ? [] : own.filter((_, place) => marks[place] === index);
  const board = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The x-ray may make the board taller than the screen, and its controls must stay in sight.
    if (xray) board.current?.scrollIntoView({ block: 'end' });
  }, [xray]);
  function open(picked: Moment): void {
    goTo(timeline.indexAt(momentMark(picked).seq));
    board.current?.scrollIntoView();
  }
  return (
    <div className="viewer">
      <div ref={board} className="viewer-board felt">
        <div className="viewer-bar">
          {exit}
          <h1 className="unseen">Replay</h1>
          <select
            aria-label="Hand"
            value={hand}
            onChange={({ target }) => goTo(timeline.span(Number(target.value)).first)}
          >
            {timeline.hands.map((_, before) => (
              <option key={before} value={before + 1}>
                Hand {before + 1} of {timeline.hands.length}
              </option>
            ))}
          </select>
          <select aria-label="Seat" value={seat} onChange={({ target }) => setSeat(Number(target.value))}>
            <NameOptions
              of={view.seats.map((seating, value) => ({
                value,
                label: seatName(seating),
                players: seating.players,
              }))}
            />
          </select>
        </div>
        <div className="viewer-stage">
          <div className={playback.jumped ? 'viewer-table jumped' : 'viewer-table'}>
            <Table view={view} seat={seat} onSeat={setSeat}>
              {(scene) =>
                shown.map((moment) => <BetterMove key={moment.leak} scene={scene} moment={moment} />)
              }
            </Table>
          </div>
          {xray && <XRay piles={itemAt(piles, seat)} dealt={itemAt(dealt, seat)} />}
        </div>
        {shown.length > 0 && <Callout moments={shown} />}
        <div className="viewer-deck">
          <output className="clipped" aria-live={playing ? 'off' : 'polite'}>
            {commentOn(event, view, timeline)}
          </output>
          <Scrubber timeline={timeline} hand={hand} seat={seat} playback={playback} marks={marks} />
          <PlaybackControls timeline={timeline} playback={playback} xray={xray} toggleXray={toggleXray} />
        </div>
      </div>
      <div className="viewer-side">
        {view.result === null ? (
          <MoveList timeline={timeline} view={view} playback={playback} />
        ) : (
          <ScoreSheet view={view} seat={seat} ending={isOver(view) ? timeline.ending : undefined} />
        )}
        {own.length > 0 && (
          <section className="stack">
            <h2>Key moments</h2>
            <MomentList moments={own} current={shown} onOpen={open} />
          </section>
        )}
        {children?.({ seq: event.seq, seat, xray, hand })}
        <details>
          <summary>Keys and x-ray</summary>
          <dl className="key-list">
            {KEYS.map(([keys, meaning]) => (
              <div key={keys}>
                <dt>{keys}</dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
          <small>
            X-ray lays out the seat’s hidden cards: the Nertz pile from the top, the stock in turning order,
            and the waste from the bottom.
          </small>
        </details>
      </div>
    </div>
  );
}
