import './x-ray.css';
import type { Card, HiddenPiles } from '@nertz/domain';
import type { ReactNode } from 'react';
import { CardFace } from '../cards/card-face.js';
import { cardName } from '../cards/card-names.js';

function Pile({ name, cards }: { readonly name: string; readonly cards: readonly Card[] }): ReactNode {
  return (
    <>
      <b>{name}</b>
      {cards.map((card) => (
        <span key={card} className="x-rayed">
          <CardFace card={card} cut="small" />
          <span className="unseen">{cardName(card)}, </span>
        </span>
      ))}
    </>
  );
}

/** Holds the places of cards that have gone, so that the table above keeps its size through a hand. */
function Gaps({ count }: { readonly count: number }): ReactNode {
  return Array.from({ length: count }, (_, index) => <i key={index} />);
}

interface XRayProps {
  readonly piles: HiddenPiles;
  /** The same piles as they were dealt. */
  readonly dealt: HiddenPiles;
}

/** A seat's hidden cards, in a tray of their own so that they cover nothing. */
export function XRay({ piles: { nertz, stock, waste }, dealt }: XRayProps): ReactNode {
  const covered = { nertz: nertz.slice(0, -1), waste: waste.slice(0, -1) };
  return (
    <section className="x-ray" aria-label="X-ray">
      <div>
        <Pile name="Nertz" cards={covered.nertz.toReversed()} />
        <Gaps count={dealt.nertz.length - 1 - covered.nertz.length} />
      </div>
      <div>
        <Pile name="Stock" cards={stock.toReversed()} />
        <Pile name="Waste" cards={covered.waste} />
        <Gaps count={dealt.stock.length - stock.length - covered.waste.length} />
      </div>
    </section>
  );
}
