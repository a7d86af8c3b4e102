import { PACE_MS, PACES, type Rival } from '@nertz/bots';
import type { NewMatch, SeatRequest } from '@nertz/client';
import { PRESETS, type Rules } from '@nertz/domain';
import { capitalised } from '../charts/format.js';
import { SHORT } from '../shell/short-match.js';
import { savedOver, Stored } from '../shell/stored.js';

/** The table that the first page deals, kept from visit to visit. */
export interface Setup extends Rival {
  readonly rivals: number;
  readonly rules: Partial<Rules>;
  /** The next match against bots has the `SHORT` rules. */
  readonly short: boolean;
}

const DEFAULTS: Setup = { rivals: 2, level: 'easy', pace: 1, rules: {}, short: false };

export const setup = new Stored('nertz.setup', (saved) => savedOver(DEFAULTS, saved));
export const changeSetup = (changes: Partial<Setup>): void => setup.set({ ...setup.get(), ...changes });

/** Such as "Easy at a relaxed pace". */
export function rivalName({ level, pace }: Rival): string {
  const [name] = Object.entries(PACES).find(([, known]) => Math.abs(known - pace) < 0.01) ?? ['custom'];
  return `${capitalised(level)} at a ${name} pace`;
}

export const rulesOf = ({ rules, short }: Setup): Rules => ({
  ...PRESETS.standard,
  ...rules,
  ...(short && SHORT),
});

export function rivalSeats({ level, pace }: Rival, count: number): SeatRequest[] {
  const paceMs = pace === 1 ? undefined : Math.round(PACE_MS[level] * pace);
  return [
    { kind: 'me' },
    ...Array.from({ length: count }, (): SeatRequest => ({ kind: 'bot', level, paceMs })),
  ];
}

export const withFriends = ({ rules }: Setup): NewMatch => ({
  rules,
  seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'open' }, { kind: 'open' }],
});
