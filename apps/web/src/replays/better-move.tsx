import { type Card, cardOf, itemAt } from '@nertz/domain';
import type { ReactNode } from 'react';
import type { Moment } from '../reports/moment-list.js';
import { ASPECT, type Box, cardBox, centreOf, fanStep } from '../table/geometry.js';
import type { Scene } from '../table/scene.js';
import { lakeTargets, pileBox } from '../table/targets.js';

type Choice = Moment['better'];

function sourceOf(scene: Scene, card: Card): Box {
  const { layout, view, seat } = scene;
  const { work, nertz } = itemAt(view.seats, seat);
  for (const [pile, cards] of work.entries()) {
    const depth = cards.map(cardOf).indexOf(card);
    const box = pileBox(scene, pile);
    const skipped = depth * fanStep(layout, cards.length);
    if (depth >= 0) return { ...box, y: box.y + skipped, height: box.height - skipped };
  }
  return cardBox(nertz.top === card ? layout.nertz : layout.waste, layout.cardWidth);
}

function endsOf(scene: Scene, choice: Choice): [from: Box, to?: Box] {
  const { layout } = scene;
  if (!('card' in choice))
    return [cardBox(choice.type === 'turn' ? layout.stock : layout.nertz, layout.cardWidth)];
  const from = sourceOf(scene, choice.card);
  if (choice.type === 'play') return [from, lakeTargets(scene, choice.card)[0]?.box];
  const pile = pileBox(scene, choice.pile);
  const y = choice.under ? pile.y : pile.y + pile.height - layout.cardWidth * ASPECT;
  return [from, cardBox({ x: pile.x, y }, layout.cardWidth)];
}

/** An arc from the middle of one card to the middle of another, with its head. */
function arrow(from: Box, to: Box): string {
  const [start, end] = [centreOf(from), centreOf(to)];
  // Towards the middle it rises clear of the work piles; between piles it dips beneath them.
  const bend =
    start.y - end.y > from.height * 1.5
      ? { x: start.x + (end.x - start.x) * 0.1, y: end.y + (start.y - end.y) * 0.35 }
      : { x: (start.x + end.x) / 2, y: Math.max(start.y, end.y) + Math.abs(end.x - start.x) * 0.3 };
  const angle = Math.atan2(end.y - bend.y, end.x - bend.x);
  const barb = (turn: number): string =>
    `${end.x - 16 * Math.cos(angle + turn)} ${end.y - 16 * Math.sin(angle + turn)}`;
  return `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}M${barb(0.55)}L${end.x} ${end.y}L${barb(-0.55)}`;
}

function Marks({
  scene,
  choice,
  look,
}: {
  readonly scene: Scene;
  readonly choice: Choice;
  readonly look: string;
}): ReactNode {
  const [from, to] = endsOf(scene, choice);
  return (
    <g className={look}>
      <rect x={from.x - 3} y={from.y - 3} width={from.width + 6} height={from.height + 6} rx={9} />
      {to && <path className="casing" d={arrow(from, to)} />}
      {to && <path d={arrow(from, to)} />}
    </g>
  );
}

/** Draws the better move in gold, over the move that was made in dashes. */
export function BetterMove({ scene, moment }: { readonly scene: Scene; readonly moment: Moment }): ReactNode {
  return (
    <svg className="move-marks" aria-hidden="true">
      {moment.made && <Marks scene={scene} choice={moment.made} look="made" />}
      <Marks scene={scene} choice={moment.better} look="better" />
    </svg>
  );
}
