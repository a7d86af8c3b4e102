import type { Card } from '@nertz/domain';
import { type PointerEvent as Press, useEffect, useEffectEvent, useRef } from 'react';
import { type Box, centreOf, type Point } from '../../table/geometry.js';
import type { Scene } from '../../table/scene.js';
import { dropTarget, isTowardsLake } from '../../table/targets.js';
import type { PlayerActions } from './use-player-actions.js';

/** A card that has been picked up, by a pointer or by the keyboard, and how far it has come. */
export interface HeldCard extends Point {
  readonly card: Card;
  /** Where it lay; null when the keyboard holds it. */
  readonly origin: Box | null;
}

interface Contact extends Point {
  readonly card: Card;
  readonly origin: Box;
  /** The furthest that it has been from where it began. */
  travel: number;
}

/** A hurried tap slips a little; in card widths. */
const TAP_SLIP = 0.25;

export const carriedTo = (origin: Box, { x, y }: Point): Point =>
  centreOf({ ...origin, x: origin.x + x, y: origin.y + y });

/** Turns presses on cards into taps and drags. Each finger is followed apart, so two thumbs can overlap. */
export function useDrag(
  scene: Scene,
  actions: PlayerActions,
  setHeldCard: (heldCard: HeldCard | null) => void,
): (press: Press, card: Card, origin: Box) => void {
  const contacts = useRef(new Map<number, Contact>());

  const follow = useEffectEvent((event: PointerEvent) => {
    const contact = contacts.current.get(event.pointerId);
    if (contact === undefined) return;
    const { card, origin } = contact;
    const offset = { x: event.clientX - contact.x, y: event.clientY - contact.y };
    contact.travel = Math.max(contact.travel, Math.hypot(offset.x, offset.y));
    if (event.type === 'pointermove') return setHeldCard({ card, origin, ...offset });
    contacts.current.delete(event.pointerId);
    setHeldCard(null);
    if (event.type === 'pointercancel') return;
    if (contact.travel < TAP_SLIP * origin.width) return actions.tap(card);
    const point = carriedTo(origin, offset);
    const target = dropTarget({ ...scene, view: actions.view() }, card, origin, point);
    if (target !== undefined) actions.place(card, target.commands);
    else if (isTowardsLake(scene, point)) actions.miss(card);
  });

  useEffect(() => {
    const stop = new AbortController();
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
      addEventListener(type, (event) => follow(event), { signal: stop.signal });
    }
    return () => stop.abort();
  }, []);

  return ({ button, pointerId, clientX, clientY }, card, origin) => {
    if (button === 0) contacts.current.set(pointerId, { card, origin, x: clientX, y: clientY, travel: 0 });
  };
}
