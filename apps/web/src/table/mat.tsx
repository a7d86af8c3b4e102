import { itemAt } from '@nertz/domain';
import type { ReactNode } from 'react';
import { SuitMark } from '../cards/card-face.js';
import { Icon } from '../shell/icon.js';
import { ASPECT, boxStyle, cardBox, type Point } from './geometry.js';
import type { Scene } from './scene.js';

/** What is printed on the felt: an outline for every pile, and captions for the large layout. */
export function Mat({ scene }: { readonly scene: Scene }): ReactNode {
  const { view, layout, slots, lake } = scene;
  const { nertz, stock, waste } = itemAt(view.seats, scene.seat);
  const width = layout.cardWidth;
  const under = ({ x, y }: Point): object => ({
    left: x - 10,
    top: y + width * (ASPECT + 0.09),
    width: width + 20,
  });
  // On a wide screen the inlay is only as wide as the foundations, or the layout below them.
  const left = Math.min(layout.nertz.x, layout.stock.x, ...slots.map(({ box }) => box.x));
  const inset = Math.max(0, left - lake.x - width / 3);
  const inlay = lake.width > 640 ? { ...lake, x: lake.x + inset, width: lake.width - 2 * inset } : lake;
  return (
    <div className="mat" aria-hidden="true">
      <div className="lake" style={boxStyle(inlay)} />
      {slots.map(({ suit, box }, index) => (
        <div key={index} className="outline slot" style={boxStyle(box)}>
          <SuitMark suit={suit} />
        </div>
      ))}
      {[layout.nertz, ...layout.work, layout.waste].map((at, index) => (
        <div key={index} className="outline" style={boxStyle(cardBox(at, width))} />
      ))}
      <div className="outline" style={boxStyle(cardBox(layout.stock, width))}>
        {waste.count > 0 && <Icon name="recycle" />}
      </div>
      <div className="caption nertz-caption" style={{ ...under(layout.nertz), fontSize: width * 0.5 }}>
        <b>{nertz.count}</b>
        <span>Nertz pile</span>
      </div>
      <div className="caption" style={under(layout.waste)}>
        Waste
      </div>
      <div className="caption" style={under(layout.stock)}>
        Stock {stock.count}
      </div>
    </div>
  );
}
