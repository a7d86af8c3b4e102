import type { Command } from '../commands.js';
import type { Cause } from '../events.js';
import { ORIGINS } from '../origin.js';
import { type Refusal, refuse } from '../refusal.js';
import { awaitsReady, type PlayerView } from '../view.js';
import type { Draft } from './draft.js';
import { vacate } from './vacate.js';

/** The commands that are about a player's place and not their cards, and so need no hand in play. */
type PlaceCommand = Extract<Command, { type: 'ready' | 'unready' | 'agree' | 'resign' }>;

export const isPlaceCommand = (command: Command): command is PlaceCommand =>
  command.type === 'ready' ||
  command.type === 'unready' ||
  command.type === 'agree' ||
  command.type === 'resign';

export function resign(draft: Draft, cause: Cause, player: PlayerView): void {
  draft.emit({ type: 'PlayerResigned', ...cause });
  if (draft.view.status === 'lobby') vacate(draft, player);
}

export function decidePlaceCommand(
  draft: Draft,
  command: PlaceCommand,
  cause: Cause,
  player: PlayerView,
): Refusal | undefined {
  const isHouseBot = cause.standIn === true || player.bot !== null;
  switch (command.type) {
    case 'ready':
      if (!player.ready && !isHouseBot && awaitsReady(draft.view))
        draft.emit({ type: 'PlayerReady', ...cause });
      return undefined;
    case 'unready':
      // A program is always ready.
      if (player.ready && !isHouseBot && player.kind === 'human')
        draft.emit({ type: 'PlayerUnready', ...cause });
      return undefined;
    case 'agree':
      if (isHouseBot) return refuse('invalid', 'A house bot cannot agree to end a match.');
      if (!ORIGINS[draft.view.origin.kind].mayAgree)
        return refuse('wrong_status', 'This table plays all of its hands.');
      if (draft.view.status === 'lobby') return refuse('not_playing', 'The match has not started.');
      if (player.offersEnd !== command.end) draft.emit({ type: 'EndOffered', ...cause, end: command.end });
      return undefined;
    case 'resign':
      if (isHouseBot) return refuse('invalid', 'A house bot cannot resign.');
      resign(draft, cause, player);
      return undefined;
  }
}
