import { PACE_MS } from '@nertz/bots';
import type { NewMatch, SeatRequest } from '@nertz/client';
import { type BotLevel, PRESETS, type Rules } from '@nertz/domain';
import { savedOver, Stored } from '../shell/stored.js';

/** The table that the first page deals, kept from visit to visit. */
export interface Setup {
  readonly rivals: number;
  readonly level: BotLevel;
  /** A multiple of the level's own time per action. */
  readonly pace: number;
  readonly rules: Partial<Rules>;
}

const DEFAULTS: Setup = { rivals: 2, level: 'easy', pace: 1, rules: {} };

export const setup = new Stored('nertz.setup', (saved) => savedOver(DEFAULTS, saved));

export const rulesOf = ({ rules }: Setup): Rules => ({ ...PRESETS.standard, ...rules });

export function againstBots({ rivals, level, pace, rules }: Setup): NewMatch {
  const bot: SeatRequest = {
    kind: 'bot',
    level,
    paceMs: pace === 1 ? undefined : Math.round(PACE_MS[level] * pace),
  };
  return { rules, seats: [{ kind: 'me' }, ...Array.from({ length: rivals }, () => bot)] };
}

export const withFriends = ({ rules }: Setup): NewMatch => ({
  rules,
  seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'open' }, { kind: 'open' }],
});
