import './sprites.css';
import './table.css';
import type { Timing } from '@nertz/client';
import { itemAt, topFace, type View } from '@nertz/domain';
import { type CSSProperties, type ReactNode, useMemo, useRef } from 'react';
import { cardName } from '../cards/card-names.js';
import { usePreferences } from '../shell/preferences.js';
import { CardSprite } from './card-sprite.js';
import { boxStyle, type Point } from './geometry.js';
import { Mat } from './mat.js';
import { buildScene, rivalSeat, type Scene } from './scene.js';
import { SeatPlate } from './seat-plate.js';
import { describeLayout, seatName } from './seat-words.js';
import { spritesOf } from './sprites.js';
import { useSize } from './use-size.js';

/** Cards in a player's hand, and how far they have been carried. */
export interface Lift extends Point {
  readonly ids: readonly string[];
}

export interface TableProps {
  readonly view: View;
  /** The seat that is shown large. */
  readonly seat: number;
  readonly timing?: Timing;
  /** Makes each rival a button, to look over their shoulder instead. */
  readonly onSeat?: (seat: number) => void;
  readonly lift?: Lift | null;
  /** The large seat has turned its stock, and the card is not known yet. */
  readonly turning?: boolean;
  /** Shown beside the large seat's name. */
  readonly rail?: ReactNode;
  /** Drawn over the cards, given where everything lies. */
  readonly children?: (scene: Scene) => ReactNode;
}

function Rivals({
  scene,
  timing,
  onSeat,
}: { scene: Scene } & Pick<TableProps, 'timing' | 'onSeat'>): ReactNode {
  return scene.rivals.map(({ panel, layout }, position) => {
    const index = rivalSeat(scene, position);
    const seat = itemAt(scene.view.seats, index);
    return (
      <div key={index} className={layout ? 'rival' : 'rival chip'} style={boxStyle(panel)}>
        <SeatPlate index={index} seat={seat} timing={timing} />
        <span className="unseen">{describeLayout(seat)}</span>
        {onSeat && (
          <button type="button" aria-label={`Follow ${seatName(seat)}`} onClick={() => onSeat(index)} />
        )}
      </div>
    );
  });
}

function Cards({ scene, lift, turning = false }: { scene: Scene } & TableProps): ReactNode {
  const sprites = useMemo(() => spritesOf(scene, turning), [scene, turning]);
  const { stock, waste, cardWidth } = scene.layout;
  const fromStock = `${((stock.x - waste.x) / cardWidth) * 100}px ${((stock.y - waste.y) / cardWidth) * 100}px`;
  return (
    <div className="sprites" aria-hidden="true" style={{ '--from-stock': fromStock } as CSSProperties}>
      {sprites.map((sprite) =>
        lift?.ids.includes(sprite.id) ? (
          <CardSprite key={sprite.id} {...sprite} x={sprite.x + lift.x} y={sprite.y + lift.y} held />
        ) : (
          <CardSprite key={sprite.id} {...sprite} held={false} />
        ),
      )}
    </div>
  );
}

/** Draws any view of a dealt match, filling its parent. It holds no state of the match and sends nothing. */
export function Table(props: TableProps): ReactNode {
  const { view, seat, timing, onSeat, rail, children } = props;
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const { leftHanded } = usePreferences();
  const scene = useMemo(
    () => size && buildScene(view, seat, size, leftHanded),
    [view, seat, size, leftHanded],
  );
  const tops = view.foundations.flatMap((foundation) =>
    foundation.closed ? [] : (topFace(foundation) ?? []),
  );
  return (
    <div ref={ref} className="table">
      {scene && (
        <>
          <Mat scene={scene} />
          <Rivals scene={scene} timing={timing} onSeat={onSeat} />
          <p className="unseen">Foundations: {tops.map(cardName).join(', ') || 'none'}.</p>
          <Cards key={view.hand} scene={scene} {...props} />
          <div className={leftHanded ? 'rail reversed' : 'rail'} style={boxStyle(scene.rail)}>
            <SeatPlate index={seat} seat={itemAt(view.seats, seat)} timing={timing} />
            <span className="unseen">{describeLayout(itemAt(view.seats, seat))}</span>
            {rail}
          </div>
          {children?.(scene)}
        </>
      )}
    </div>
  );
}
