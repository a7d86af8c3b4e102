import type { DealtLayout } from './deal.js';
import type { LiveEvent, MatchEvent } from './events.js';
import type { LayoutView } from './view.js';

const faceUp = ({ nertz, work, stock }: DealtLayout): LayoutView => ({
  nertz: { count: nertz.length, top: nertz.at(-1) ?? null },
  work,
  stock: { count: stock.length },
  waste: { count: 0, top: null },
});

/** Takes the secrets out of an event. Views are folded from its results alone, so they can hold none. */
export function toLive(event: MatchEvent): LiveEvent {
  switch (event.type) {
    case 'MatchCreated': {
      const { seed: _seed, deal: _deal, ...live } = event;
      return live;
    }
    case 'MatchEnded': {
      const { seed: _seed, ...live } = event;
      return live;
    }
    case 'HandDealt':
      return { ...event, layouts: event.layouts.map(faceUp) };
    default:
      return event;
  }
}
