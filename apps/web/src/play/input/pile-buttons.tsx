import { type Card, cardOf, itemAt, type LaidCard, topFace } from '@nertz/domain';
import type { MouseEvent, ReactNode } from 'react';
import { cardName, counted } from '../../cards/card-names.js';
import { type Box, boxStyle, cardBox, fanStep } from '../../table/geometry.js';
import type { Scene } from '../../table/scene.js';
import { lakeTargets, toPile } from '../../table/targets.js';
import { type HeldCard, useDrag } from './use-drag.js';
import type { PlayerActions } from './use-player-actions.js';

interface Props {
  readonly scene: Scene;
  readonly actions: PlayerActions;
  readonly heldCard: HeldCard | null;
  readonly setHeldCard: (heldCard: HeldCard | null) => void;
}

/** A click that no pointer made: a key, or assistive technology. Pointers are followed from their press. */
const isKeyed = (click: MouseEvent): boolean => click.detail === 0;

/**
 * Clear buttons that lie where each card will be once it has landed. They never animate, so a press is never
 * caught by a card in flight, and the focus stays on a pile as its cards change.
 */
export function PileButtons({ scene, actions, heldCard, setHeldCard }: Props): ReactNode {
  const { view, seat, layout, slots } = scene;
  const { nertz, waste, stock, work } = itemAt(view.seats, seat);
  const startDrag = useDrag(scene, actions, setHeldCard);
  const held = heldCard?.origin === null ? heldCard.card : null;

  function activate(card: Card | null, pile: number | undefined, shift: boolean): void {
    setHeldCard(shift && card !== null ? { card, origin: null, x: 0, y: -10 } : null);
    if (shift) return;
    if (held !== null && pile !== undefined) actions.place(held, toPile(view, seat, held, pile));
    else if (card !== null) actions.tap(card);
  }

  function cardButton(laid: LaidCard | null, box: Box, vacant: string, pile?: number, key = 0): ReactNode {
    const card = laid && cardOf(laid);
    return (
      <button
        key={key}
        type="button"
        style={boxStyle(box)}
        aria-label={laid === null ? vacant : cardName(laid)}
        onPointerDown={(press) => card !== null && startDrag(press, card, box)}
        // The click that follows a touch would land on whatever the touch has just opened.
        onTouchEnd={(touch) => touch.cancelable && touch.preventDefault()}
        onClick={(click) => isKeyed(click) && activate(card, pile, click.shiftKey)}
      />
    );
  }

  /** Plays the held card there, or else whichever free card fits. */
  function playTo(box: Box): void {
    const free = [nertz.top, ...work.map((pile) => pile.at(-1)), waste.top].flatMap((laid) => laid ?? []);
    const targets = (held === null ? free.map(cardOf) : [held]).flatMap((card) => lakeTargets(scene, card));
    const command = targets.find((target) => target.box === box)?.commands[0];
    setHeldCard(null);
    if (command !== undefined) actions.send(command);
  }

  const at = (pile: 'nertz' | 'waste' | 'stock'): Box => cardBox(layout[pile], layout.cardWidth);
  return (
    // A press must not take the focus, or Space would stop turning the stock.
    <div className="pile-buttons" role="presentation" onMouseDown={(press) => press.preventDefault()}>
      <fieldset aria-label={`Nertz pile, ${counted(nertz.count, 'card')}`}>
        {cardButton(nertz.top, at('nertz'), nertz.count > 0 ? 'Turning up' : 'Empty pile')}
      </fieldset>
      {layout.work.map(({ x, y }, pile) => {
        const cards = work[pile]?.length ? work[pile] : [null];
        const step = fanStep(layout, cards.length);
        return (
          <fieldset key={pile} aria-label={`Work pile ${pile + 1}`}>
            {cards.map((laid, depth) => {
              const box = cardBox({ x, y: y + depth * step }, layout.cardWidth);
              // Keyed from the end, so that the focus stays on the pile's last card.
              return cardButton(laid, box, 'Empty pile', pile, cards.length - 1 - depth);
            })}
          </fieldset>
        );
      })}
      <fieldset aria-label={`Waste, ${counted(waste.count, 'card')}`}>
        {cardButton(waste.top, at('waste'), waste.count > 0 ? 'Turning up' : 'Empty pile')}
      </fieldset>
      <button
        type="button"
        style={boxStyle(at('stock'))}
        aria-label="Stock"
        aria-describedby="stock-count"
        onPointerDown={({ button }) => button === 0 && actions.turn()}
        onClick={(click) => isKeyed(click) && actions.turn()}
      />
      <span id="stock-count" hidden>
        {counted(stock.count, 'card')}
      </span>
      <fieldset aria-label="Foundations">
        {slots.map(({ box, foundation }) => {
          const pile = foundation === null ? undefined : view.foundations[foundation];
          const face = pile === undefined || pile.closed ? null : topFace(pile);
          if (face === null) return null;
          return (
            <button
              key={foundation}
              type="button"
              tabIndex={held === null ? -1 : 0}
              style={boxStyle(box)}
              aria-label={`Foundation at ${cardName(face)}`}
              onClick={() => playTo(box)}
            />
          );
        })}
      </fieldset>
    </div>
  );
}
