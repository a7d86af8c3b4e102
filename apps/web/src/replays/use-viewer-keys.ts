import { useEffect, useEffectEvent } from 'react';
import type { Timeline } from './timeline.js';
import { type Playback, SPEEDS } from './use-playback.js';

/** The start of the next hand; or back to the start of this one, and from there to the one before. */
export function handAway(timeline: Timeline, index: number, direction: 1 | -1): number {
  const { hand } = timeline.frame(Math.max(0, direction === 1 ? index : index - 1));
  return direction === 1 ? timeline.span(hand).last + 1 : timeline.span(hand).first;
}

/** The nearest frame, on or back, in which a seat does something. */
function ownMoveAway({ frames }: Timeline, index: number, direction: 1 | -1, seat: number): number {
  for (let at = index + direction; ; at += direction) {
    const event = frames[at]?.event;
    if (event === undefined || !('seat' in event) || event.seat === seat) return at;
  }
}

export const KEYS = [
  ['Space', 'Play or pause'],
  ['← →', 'One move; with Shift, of this seat'],
  ['↑ ↓', 'One hand'],
  ['Home End', 'The ends of this hand'],
  ['− +', 'Speed'],
  ['S', 'Next seat'],
  ['X', 'X-ray'],
] as const;

interface Controls {
  readonly timeline: Timeline;
  readonly playback: Playback;
  readonly seat: number;
  readonly nextSeat: () => void;
  readonly toggleXray: () => void;
}

/** A field keeps its keys, and a button its Space. */
function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  const own = `select, input[type=text], dialog:not(.study-dialog) *${key === ' ' ? ', button, summary' : ''}`;
  return target instanceof Element && target.matches(own);
}

export function useViewerKeys({ timeline, playback, seat, nextSeat, toggleXray }: Controls): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToTarget(event)) return;
    const { index, goTo, speed, setSpeed, toggle } = playback;
    const { first, last } = timeline.span(timeline.frame(index).hand);
    const step = (direction: 1 | -1): void =>
      goTo(event.shiftKey ? ownMoveAway(timeline, index, direction, seat) : index + direction);
    const faster = (): void => setSpeed(SPEEDS.find((other) => other > speed) ?? speed);
    const actions: Partial<Record<string, () => void>> = {
      ' ': toggle,
      arrowleft: () => step(-1),
      arrowright: () => step(1),
      arrowup: () => goTo(handAway(timeline, index, -1)),
      arrowdown: () => goTo(handAway(timeline, index, 1)),
      home: () => goTo(first),
      end: () => goTo(last),
      '-': () => setSpeed(SPEEDS.findLast((other) => other < speed) ?? speed),
      '+': faster,
      '=': faster,
      s: nextSeat,
      x: toggleXray,
    };
    const action = actions[event.key.toLowerCase()];
    if (action === undefined) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}
