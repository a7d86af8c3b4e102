export const BOT_LEVELS = ['easy', 'medium', 'hard', 'expert'] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

export interface Rules {
  readonly targetScore: number;
  readonly nertzPileSize: number;
  readonly workPiles: number;
  readonly turnCount: number;
  readonly penaltyPerCard: number;
  readonly callBonus: number;
  readonly slideUnder: boolean;
  readonly jokers: boolean;
  readonly autoCall: boolean;
  readonly sameDeal: boolean;
  readonly maxHands: number;
  readonly countdownMs: number;
  readonly idleResetMs: number | null;
  readonly nextHandMs: number | null;
  readonly standIn: BotLevel | 'none';
  readonly maxLagMs: number;
}

/** The least and the greatest value of each numeric rule. */
export const RULE_RANGES = {
  targetScore: [1, 1000],
  nertzPileSize: [1, 20],
  workPiles: [4, 6],
  turnCount: [1, 3],
  penaltyPerCard: [0, 5],
  callBonus: [0, 50],
  maxHands: [1, 200],
  countdownMs: [0, 10_000],
  idleResetMs: [1000, 600_000],
  nextHandMs: [0, 600_000],
  maxLagMs: [0, 500],
} as const satisfies Partial<Record<keyof Rules, readonly [number, number]>>;

export const MIN_SEATS = 2;
export const MAX_SEATS = 8;
/** Two plays for one spot, or a move and a rival's call, are a race when they are at most this far apart. */
export const RACE_WINDOW_MS = 1000;
export const STAND_IN_AFTER_MS = 20_000;
export const ABANDON_AFTER_MS = 7 * 24 * 60 * 60 * 1000;
/** How long the others must wait for a host, or for a player whose connection dropped. */
export const GRACE_MS = 2 * 60 * 1000;
/**
 * The edition of the rules that new matches are played under. In edition 1, removing a player did not bar them,
 * and a host could escape a loss by setting a handicap. Before edition 3, being ready outlived a new handicap,
 * no deal waited for a latecomer, and the log did not say what had stopped a hand.
 */
export const EDITION = 3;
export const MAX_HAND_EVENTS = 20_000;
/** Three resets show every stock card, so a fourth could add nothing. */
export const MAX_FRUITLESS_RESETS = 3;

const STANDARD: Rules = {
  targetScore: 100,
  nertzPileSize: 13,
  workPiles: 4,
  turnCount: 3,
  penaltyPerCard: 2,
  callBonus: 0,
  slideUnder: false,
  jokers: false,
  autoCall: false,
  sameDeal: false,
  maxHands: 50,
  countdownMs: 3000,
  idleResetMs: 120_000,
  nextHandMs: null,
  standIn: 'medium',
  maxLagMs: 250,
};

export const PRESET_NAMES = ['standard', 'pounce1934', 'quick'] as const;
export type Preset = (typeof PRESET_NAMES)[number];

export const PRESETS: Readonly<Record<Preset, Rules>> = {
  standard: STANDARD,
  pounce1934: { ...STANDARD, callBonus: 10 },
  quick: { ...STANDARD, nertzPileSize: 11, turnCount: 1, targetScore: 25 },
};

/** `base` with every key that `overrides` gives a value. */
export function overrideRules(base: Rules, overrides: Partial<Rules> = {}): Rules {
  const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
  return { ...base, ...Object.fromEntries(given) };
}

/** The keys in which two sets of rules differ. */
export const changedRules = (one: Rules, other: Rules): (keyof Rules)[] =>
  (Object.keys(STANDARD) as (keyof Rules)[]).filter((key) => one[key] !== other[key]);

export const resolveRules = (preset: Preset = 'standard', overrides: Partial<Rules> = {}): Rules =>
  overrideRules(PRESETS[preset], overrides);
