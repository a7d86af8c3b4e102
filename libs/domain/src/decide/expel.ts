import { awaitedIn } from '../attendance.js';
import { FORMER_PLAYER } from '../erasure.js';
import { placeOf } from '../places.js';
import { isOver } from '../view.js';
import type { Draft } from './draft.js';
import { endMatch } from './hand.js';
import { editDetails } from './host.js';
import { resign } from './place-command.js';
import { rename } from './presence.js';
import { resume, settle } from './settle.js';
import { decline } from './vacate.js';

type Step = (draft: Draft, playerId: string) => void;

const forget: Step = (draft, playerId) => {
  if (placeOf(draft.view, playerId)?.player.name !== FORMER_PLAYER) rename(draft, playerId, FORMER_PLAYER);
  if (draft.view.hostId === playerId) editDetails(draft, { title: null, tags: [] });
};

/** Nobody is left waiting for a host who will not come back. */
const stopHosting: Step = (draft, playerId) => {
  const { hostId, status, pausedBy } = draft.view;
  if (hostId !== playerId) return;
  if (status === 'lobby') endMatch(draft, 'host');
  else if (pausedBy === 'host') resume(draft);
};

const declineIfAwaited: Step = (draft, playerId) => {
  if (awaitedIn(draft.state).includes(playerId)) decline(draft, playerId);
};

/** Unlike the command, this does not first bring back a player who is away, which could turn a no-show into a loss. */
const resignIfSeated: Step = (draft, playerId) => {
  const place = placeOf(draft.view, playerId);
  if (place === null || place.player.resigned) return;
  const commandId = `expelled-${draft.view.seq}`;
  resign(draft, { seat: place.seat, playerId, commandId, receivedAt: draft.stamp }, place.player);
};

/** Takes a banned or erased account out of a match. A second time, it does nothing. */
export function expel(draft: Draft, playerId: string, erased: boolean): void {
  for (const step of [...(erased ? [forget] : []), stopHosting, declineIfAwaited, resignIfSeated]) {
    if (isOver(draft.view)) return;
    step(draft, playerId);
    // As after an input of its own, which is how a verifier reads each step.
    settle(draft);
  }
}
