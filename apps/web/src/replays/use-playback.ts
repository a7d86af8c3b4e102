import { useEffect, useState } from 'react';
import type { Timeline } from './timeline.js';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8] as const;

export interface Playback {
  /** The frame on show. */
  readonly index: number;
  readonly playing: boolean;
  /** The frame was reached neither by playing nor by a step, so no card should fly. */
  readonly jumped: boolean;
  readonly speed: number;
  readonly setSpeed: (speed: number) => void;
  readonly toggle: () => void;
  /** Stops at a frame, or at the nearest that there is. */
  readonly goTo: (index: number) => void;
}

/** A frame that comes later than this finds the page hidden or busy, and playback does not leap ahead. */
const LONGEST_TICK_MS = 250;

export function usePlayback(timeline: Timeline, start: number): Playback {
  const last = timeline.frames.length - 1;
  const [index, setIndex] = useState(start);
  /** Where the present run began; null while stopped. */
  const [from, setFrom] = useState<number | null>(null);
  const [speed, setSpeed] = useState(1);
  const [jumped, setJumped] = useState(true);
  useEffect(() => {
    if (from === null) return undefined;
    let [reached, now] = [from, timeline.frame(from).dueMs];
    let before: number | undefined;
    let request = requestAnimationFrame(function tick(time) {
      now += Math.min(time - (before ?? time), LONGEST_TICK_MS) * speed;
      before = time;
      while (reached < last && timeline.frame(reached + 1).dueMs <= now) reached++;
      setIndex(reached);
      if (reached === last) setFrom(null);
      else request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [timeline, last, from, speed]);
  const playing = from !== null;
  return {
    index,
    playing,
    jumped: jumped && !playing,
    speed,
    setSpeed(next) {
      setSpeed(next);
      if (playing) setFrom(index);
    },
    toggle() {
      setJumped(false);
      setFrom(playing ? null : index === last ? 0 : index);
    },
    goTo(next) {
      setJumped(Math.abs(next - index) > 1);
      setFrom(null);
      setIndex(Math.min(Math.max(next, 0), last));
    },
  };
}
