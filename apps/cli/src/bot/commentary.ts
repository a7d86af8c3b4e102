import type { LiveTable } from '@nertz/client';
import type { View } from '@nertz/domain';

/** Prints each hand's points, and each loss and return of the connection. */
export function narrate(table: LiveTable, say: (line: string) => void): void {
  table.on('events', (events) => {
    for (const event of events) {
      if (event.type !== 'HandEnded') continue;
      say(`Hand ${event.hand} (${event.reason}): ${event.scores.map(({ points }) => points).join(', ')}`);
    }
  });
  let connected = true;
  table.subscribe(() => {
    const { status } = table.snapshot();
    if (status === 'closed' || (status === 'connected') === connected) return;
    connected = !connected;
    say(connected ? 'Back at the table' : 'Reconnecting');
  });
}

export function standings({ status, seats, winners }: View): string {
  const lines = seats.map(({ total, players }, seat) => {
    const names = players.map(({ name }) => name ?? 'nobody').join(' and ');
    return `${String(total).padStart(5)}  ${names}${winners.includes(seat) ? '  wins' : ''}`;
  });
  return [`The match is ${status}`, ...lines].join('\n');
}
