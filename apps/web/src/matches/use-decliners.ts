import type { LiveTable } from '@nertz/client';
import { placeOf } from '@nertz/domain';
import { useEffect, useState } from 'react';
import { isolated } from '../table/seat-words.js';

/** The names of those who have declined their places while this page was open. */
export function useDecliners(table: LiveTable): string[] {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    // By the time that the event is heard, the view no longer has the name.
    let before = table.view;
    return table.on('events', (events) => {
      const ids = events.flatMap((event) => (event.type === 'PlaceDeclined' ? [event.playerId] : []));
      const declined = ids.map((id) => isolated(placeOf(before, id)?.player.name ?? 'A player'));
      if (declined.length > 0) setNames((known) => [...new Set([...known, ...declined])]);
      before = table.view;
    });
  }, [table]);
  return names;
}
