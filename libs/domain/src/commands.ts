import type { Card, Face } from './cards.js';

export interface PlayCommand {
  readonly type: 'play';
  readonly card: Card;
  /** Preferred; the card goes to another foundation if only that one fits. */
  readonly foundation?: number;
  /** What a joker is declared as. */
  readonly as?: Face;
}

export interface MoveCommand {
  readonly type: 'move';
  readonly card: Card;
  readonly pile: number;
  /** Slide the card beneath the pile. */
  readonly under?: boolean;
  readonly as?: Face;
}

/** The commands that change a layout. */
export type CardCommand = PlayCommand | MoveCommand | { readonly type: 'turn' };

export type Command =
  | CardCommand
  | { readonly type: 'call' }
  | { readonly type: 'vote'; readonly reset: boolean }
  | { readonly type: 'ready' }
  | { readonly type: 'unready' }
  /** Offers to end the match as it stands, or takes the offer back. */
  | { readonly type: 'agree'; readonly end: boolean }
  | { readonly type: 'resign' };
