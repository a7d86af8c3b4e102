import type { HandResult, StopReason } from '@nertz/domain';

const STOPS: Record<StopReason, string> = {
  cards: 'no card can move',
  stuck: 'nobody could move, after three resets',
  agreed: 'everyone was still stuck after three resets',
  idle: 'nobody made progress, after three resets',
  time: 'the round’s time ran out',
  length: 'the hand ran too long',
};

/** How a hand ended. `caller` names the seat that is scored as having called. */
export function handEnding({ stoppedBy }: Pick<HandResult, 'stoppedBy'>, caller: string | null): string {
  if (stoppedBy === undefined)
    return caller === null ? 'Blocked: the hand could not go on' : `${caller} called Nertz`;
  return caller === null
    ? `Blocked: ${STOPS[stoppedBy]}`
    : `${caller} emptied the Nertz pile, and ${STOPS[stoppedBy]}`;
}
