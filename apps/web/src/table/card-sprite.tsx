import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { CardFace } from '../cards/card-face.js';
import type { Sprite } from './sprites.js';

/** A sprite is drawn at this width, then scaled. */
const DRAWN_WIDTH = 100;
const FLIGHT_MS = 260;
const ABOVE_THE_TABLE = 100;

export const CardSprite = memo(function CardSprite(props: Sprite & { readonly held: boolean }): ReactNode {
  const { id, seat, x, y, width, z, shows, cut, look, held } = props;
  const ref = useRef<HTMLDivElement>(null);
  const lastX = useRef(x);
  useLayoutEffect(() => {
    if (lastX.current === x) return;
    lastX.current = x;
    // A card in flight passes over the piles between, whatever its depth when it lands.
    if (!held) ref.current?.animate({ zIndex: [ABOVE_THE_TABLE + z, ABOVE_THE_TABLE + z] }, FLIGHT_MS);
  }, [x, z, held]);
  return (
    <div
      ref={ref}
      className={`sprite seat-${seat} ${look ?? ''} ${held ? 'held' : ''}`}
      data-sprite={id}
      style={{
        transform: `translate(${x}px, ${y}px) scale(${width / DRAWN_WIDTH})`,
        zIndex: held ? 2 * ABOVE_THE_TABLE + z : z,
      }}
    >
      <div className={shows === 'back' || shows === 'blank' ? `card ${shows}` : 'card face-up'}>
        {shows !== 'back' && shows !== 'blank' && <CardFace card={shows} cut={cut} />}
      </div>
    </div>
  );
});
