import type { ReactNode } from 'react';
import type { NamedSeat } from '../table/names.js';

interface NameOption extends NamedSeat {
  readonly value: string | number;
  readonly label: string;
}

function groupOf({ players }: NamedSeat): string {
  const bots = players.filter(({ kind }) => kind === 'bot');
  if (bots.length === 0) return 'People';
  if (bots.length < players.length) return 'People with a bot partner';
  return bots.every(({ bot }) => bot !== null) ? 'House bots' : 'Players’ own bots';
}

/** Players or seats in a `<select>`. An option cannot hold the bots' mark, so its group says what it is. */
export function NameOptions({ of: options }: { readonly of: readonly NameOption[] }): ReactNode {
  return [...new Set(options.map(groupOf))].map((group) => (
    <optgroup key={group} label={group}>
      {options
        .filter((option) => groupOf(option) === group)
        .map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
    </optgroup>
  ));
}
