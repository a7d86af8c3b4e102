import { suggest } from '@nertz/bots';
import { type Card, cardOf, type Command, itemAt } from '@nertz/domain';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { cardName } from '../../cards/card-names.js';
import { type Box, boxStyle, cardBox, fanStep } from '../../table/geometry.js';
import type { Scene } from '../../table/scene.js';
import { dropTarget, lakeTargets, pileBox, pileTargets } from '../../table/targets.js';
import { carriedTo, type HeldCard } from './use-drag.js';

const HINT_AFTER_MS = 1200;

/** Lights the places that take the card in hand, and most of all the one that it would go to. */
export function DropGuides({
  scene,
  heldCard,
}: {
  readonly scene: Scene;
  readonly heldCard: HeldCard;
}): ReactNode {
  const { card, origin } = heldCard;
  const aimed = origin && dropTarget(scene, card, origin, carriedTo(origin, heldCard))?.box;
  const targets = origin ? [] : [...lakeTargets(scene, card), ...pileTargets(scene, card)];
  return [...targets.map(({ box }) => box), ...(aimed ? [aimed] : [])].map((box, index) => (
    <div key={index} className="guide" style={boxStyle(box)} />
  ));
}

/** The card with everything on it. */
function sourceBox(scene: Scene, card: Card): Box {
  const { view, seat, layout } = scene;
  const { nertz, work } = itemAt(view.seats, seat);
  for (const [pile, cards] of work.entries()) {
    const skipped = cards.map(cardOf).indexOf(card) * fanStep(layout, cards.length);
    const box = pileBox(scene, pile);
    if (skipped >= 0) return { ...box, y: box.y + skipped, height: box.height - skipped };
  }
  return cardBox(nertz.top === card ? layout.nertz : layout.waste, layout.cardWidth);
}

function explain(scene: Scene, command: Command | null): { text: string; from: Box; to?: Box } | null {
  if (command?.type === 'turn') {
    return { text: 'Turn the stock', from: cardBox(scene.layout.stock, scene.layout.cardWidth) };
  }
  if (command?.type !== 'play' && command?.type !== 'move') return null;
  const from = sourceBox(scene, command.card);
  const name = cardName(command.card);
  if (command.type === 'play') {
    return { text: `${name} goes to the middle`, from, to: lakeTargets(scene, command.card)[0]?.box };
  }
  const base = scene.view.seats[scene.seat]?.work[command.pile]?.at(command.under ? 0 : -1);
  const where = base ? `${command.under ? 'under' : 'on'} the ${cardName(base)}` : 'in the space';
  return { text: `${name} goes ${where}`, from, to: pileBox(scene, command.pile) };
}

/** Lights the card of a move, and outlines where it goes. */
export function Pointer({ scene, command }: { readonly scene: Scene; readonly command: Command }): ReactNode {
  const move = explain(scene, command);
  return (
    <>
      {move && <div className="guide hinted" style={boxStyle(move.from)} />}
      {move?.to && <div className="guide dashed" style={boxStyle(move.to)} />}
    </>
  );
}

/** After a pause, points to the move that the classic advice gives. */
export function Hint({ scene }: { readonly scene: Scene }): ReactNode {
  const { view, seat, area } = scene;
  const { nertz, waste, work, stock } = itemAt(view.seats, seat);
  const position = JSON.stringify([nertz, waste, work, stock]);
  const [pausedAt, setPausedAt] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setPausedAt(position), HINT_AFTER_MS);
    return () => clearTimeout(timer);
  }, [position]);
  const due = pausedAt === position;
  const command = useMemo(() => (due ? suggest(view, seat) : null), [due, view, seat]);
  const hint = explain(scene, command);
  if (command === null || hint === null) return null;
  return (
    <>
      <Pointer scene={scene} command={command} />
      <div className="hint" style={boxStyle(area)}>
        <output>{hint.text}</output>
      </div>
    </>
  );
}

const KEYS = { nertz: 'Q', waste: 'W', stock: 'Space' } as const;

/** Each pile's key, on a device that is likely to have a keyboard. */
export function KeyCaps({ scene: { layout } }: { readonly scene: Scene }): ReactNode {
  const caps = [
    ...(['nertz', 'waste', 'stock'] as const).map((pile) => ({ at: layout[pile], name: KEYS[pile] })),
    ...layout.work.map((at, pile) => ({ at, name: String(pile + 1) })),
  ];
  return caps.map(({ at, name }) => (
    <kbd
      key={name}
      className="key-cap"
      aria-hidden="true"
      style={{ left: at.x + layout.cardWidth / 2, top: at.y }}
    >
      {name}
    </kbd>
  ));
}
