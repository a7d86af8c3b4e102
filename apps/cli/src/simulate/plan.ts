import { type Entrant, type Experiment, PACE_MS } from '@nertz/bots';
import {
  BOT_LEVELS,
  type BotLevel,
  MAX_SEATS,
  MIN_SEATS,
  type Preset,
  resolveRules,
  type Rules,
} from '@nertz/domain';

/** A built-in level, a user's strategy file, or the command that starts a user's program. */
export type PlayerPlan =
  { readonly level: BotLevel } | { readonly file: string } | { readonly program: string };

export interface SeatPlan extends Omit<Entrant, 'level' | 'strategy' | 'policy' | 'makePolicy' | 'partner'> {
  readonly name: string;
  /** One player, or two partners. */
  readonly players: readonly PlayerPlan[];
}

/** An experiment as plain data, which can be sent to a thread or printed. */
export interface Plan extends Omit<Experiment, 'entrants'> {
  readonly seats: readonly SeatPlan[];
}

/** Each list holds one value for all seats, or one for each. */
interface SeatFlags {
  readonly pace?: readonly number[];
  readonly rtt?: readonly number[];
  readonly jitter?: readonly number[];
  readonly spikes?: readonly number[];
  readonly spikeMs?: readonly number[];
  readonly nertzPile?: readonly number[];
}

export interface PlanFlags extends SeatFlags {
  readonly bot?: readonly string[];
  readonly program?: readonly string[];
  readonly matches?: number;
  readonly seed: string;
  readonly preset: Preset;
  readonly rule?: Partial<Rules>;
}

/** The command line asks for something that cannot be played. */
export class PlanError extends Error {}

function playerOf(name: string): PlayerPlan {
  const level = BOT_LEVELS.find((known) => known === name.toLowerCase());
  if (level !== undefined) return { level };
  if (/[./\\]/.test(name)) return { file: name };
  throw new PlanError(`"${name}" is not a level (${BOT_LEVELS.join(', ')}) or the path of a strategy file.`);
}

function playersOf(name: string): PlayerPlan[] {
  const names = name.split('+');
  if (names.length > 2) throw new PlanError(`"${name}" has more than two partners.`);
  return names.map(playerOf);
}

function lineUp(
  names: readonly string[],
  { bot = [], program = [] }: PlanFlags,
): Pick<SeatPlan, 'name' | 'players'>[] {
  const defaults = [BOT_LEVELS, ['hard']][bot.length + program.length] ?? [];
  const seats = [
    ...program.map((command) => ({ name: command, players: [{ program: command }] })),
    ...bot.map((file) => ({ name: file, players: [{ file }] })),
    ...(names.length > 0 ? names : defaults).map((name) => ({ name, players: playersOf(name) })),
  ];
  if (seats.length >= MIN_SEATS && seats.length <= MAX_SEATS) return seats;
  throw new PlanError(`A table has ${MIN_SEATS} to ${MAX_SEATS} seats, not ${seats.length}.`);
}

export function planOf(names: readonly string[], flags: PlanFlags): Plan {
  const seats = lineUp(names, flags);
  const valueFor = (flag: keyof SeatFlags, seat: number): number | undefined => {
    const values = flags[flag];
    if (values === undefined || values.length === 1) return values?.[0];
    if (values.length === seats.length) return values[seat];
    const option = flag.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new PlanError(
      `--${option} has ${values.length} values: give one, or one for each of the ${seats.length} seats.`,
    );
  };
  return {
    game: flags.matches === undefined ? 'hand' : 'match',
    seed: flags.seed,
    preset: flags.preset,
    rules: resolveRules(flags.preset, flags.rule),
    seats: seats.map((seat, index) => ({
      ...seat,
      paceMs: valueFor('pace', index),
      rttMs: valueFor('rtt', index),
      jitterMs: valueFor('jitter', index),
      spikeRate: valueFor('spikes', index),
      spikeMs: valueFor('spikeMs', index),
      nertzPileSize: valueFor('nertzPile', index),
    })),
  };
}

/** Each player's mean time per action. A strategy file or a program keeps the pace of `hard`. */
export const pacesOf = ({ players, paceMs }: SeatPlan): number[] =>
  players.map((player) => paceMs ?? PACE_MS['level' in player ? player.level : 'hard']);
