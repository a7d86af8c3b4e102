import { FORMER_PLAYER } from '../erasure.js';
import { placeOf } from '../places.js';
import { isRunning } from '../view.js';
import type { Draft } from './draft.js';

export function rename(draft: Draft, playerId: string, name: string): void {
  const place = placeOf(draft.view, playerId);
  // Erasing an account leaves its renames changing nothing, and they must still follow from the rules.
  if (place === null || (place.player.name === name && name !== FORMER_PLAYER)) return;
  draft.emit({ type: 'PlayerRenamed', seat: place.seat, playerId, name });
}

export function arrive(draft: Draft, playerId: string): void {
  const place = placeOf(draft.view, playerId);
  if (place === null || place.player.present || place.player.resigned) return;
  draft.emit({ type: 'PlayerArrived', seat: place.seat, playerId });
  if (place.player.standIn) draft.emit({ type: 'StandInEnded', seat: place.seat, playerId });
}

export function depart(draft: Draft, playerId: string, reason: 'left' | 'dropped' | 'reload'): void {
  const place = placeOf(draft.view, playerId);
  if (place?.player.present) draft.emit({ type: 'PlayerLeft', seat: place.seat, playerId, reason });
}

export function reload(draft: Draft): void {
  const { seats } = draft.view;
  if (isRunning(draft.view)) draft.emit({ type: 'MatchReloaded' });
  for (const { players } of seats) {
    for (const { id } of players) if (id !== null) depart(draft, id, 'reload');
  }
}
