import { memo, type ReactNode } from 'react';
import { clock } from '../charts/format.js';
import type { Timeline } from './timeline.js';
import type { Playback } from './use-playback.js';

interface TrackProps {
  readonly timeline: Timeline;
  readonly hand: number;
  readonly seat: number;
}

/** Every Nertz pile through the hand, as the ground that the slider runs over. */
const Track = memo(function Track({ timeline, hand, seat }: TrackProps): ReactNode {
  const { first, last } = timeline.span(hand);
  const frames = timeline.frames.slice(first, last + 1);
  const { counts } = timeline.frame(first);
  const tallest = Math.max(...counts);
  const pathOf = (of: number): string =>
    frames
      .map((frame, index) => {
        const y = tallest - (frame.counts[of] ?? 0);
        if (index === 0) return `M0 ${y}`;
        return frame.counts[of] === frames[index - 1]?.counts[of] ? '' : `H${index}V${y}`;
      })
      .join('') + `H${last - first}`;
  return (
    <svg
      viewBox={`0 -1 ${Math.max(1, last - first)} ${tallest + 2}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {counts.map((_, of) => (
        <path key={of} className={`seat-${of} ${of === seat ? 'followed' : ''}`} d={pathOf(of)} />
      ))}
    </svg>
  );
});

interface ScrubberProps extends TrackProps {
  readonly playback: Playback;
  /** The frames of key moments. */
  readonly marks: readonly number[];
}

export function Scrubber({ playback: { index, goTo }, marks, ...track }: ScrubberProps): ReactNode {
  const { timeline, hand } = track;
  const { first, last } = timeline.span(hand);
  const [now, end] = [clock(timeline.frame(index).ms), clock(timeline.frame(last).ms)];
  return (
    <div className="scrubber">
      <span>{now}</span>
      <div>
        <Track {...track} />
        {marks
          .filter((mark) => mark >= first && mark <= last)
          .map((mark) => (
            <i key={mark} style={{ left: `${(100 * (mark - first)) / (last - first)}%` }} />
          ))}
        <input
          type="range"
          aria-label="Position in the hand"
          aria-valuetext={`Move ${index - first} of ${last - first}, ${now}`}
          min={0}
          max={last - first}
          value={index - first}
          onChange={({ target }) => goTo(first + target.valueAsNumber)}
        />
      </div>
      <span>{end}</span>
    </div>
  );
}
