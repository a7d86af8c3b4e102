import { type MatchEvent, placeOf, type View } from '@nertz/domain';
import type { ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { clock } from '../charts/format.js';
import { BotMark } from '../table/names.js';
import { commentOn } from './commentary.js';
import type { Timeline } from './timeline.js';
import type { Playback } from './use-playback.js';

/** A hand may have thousands of moves, so only those around the present one are listed. */
const ROWS = 5;

function MoverMark({ event, view }: { readonly event: MatchEvent; readonly view: View }): ReactNode {
  const mover = 'playerId' in event && placeOf(view, event.playerId)?.player;
  return mover && <BotMark player={mover} />;
}

export function MoveList({
  timeline,
  view,
  playback,
}: {
  readonly timeline: Timeline;
  readonly view: View;
  readonly playback: Playback;
}): ReactNode {
  const { first, last } = timeline.span(view.hand);
  const start = Math.max(first, Math.min(playback.index - (ROWS >> 1), last + 1 - ROWS));
  return (
    <ol className="move-list" aria-label="Moves">
      {timeline.frames.slice(start, Math.min(start + ROWS, last + 1)).map(({ event, ms }, row) => (
        <li key={event.seq}>
          <button
            type="button"
            aria-current={start + row === playback.index}
            onClick={() => playback.goTo(start + row)}
          >
            <small>{clock(ms)}</small>
            {'seat' in event && <Swatch seat={event.seat} />}
            <span>
              <MoverMark event={event} view={view} />
              {commentOn(event, view, timeline)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
