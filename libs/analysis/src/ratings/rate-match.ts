import { BOT_LEVELS, type BotLevel, itemAt } from '@nertz/domain';
import type { Leaderboard, NewSkill, Side, Skill } from '@nertz/protocol';
import { ordinal, rate, rating, type Rating } from 'openskill';

export const RATINGS_VERSION = 2;

const LEVEL_MU: Readonly<Record<BotLevel, number>> = { easy: 15, medium: 25, hard: 35, expert: 40 };
const LEVEL_SIGMA = 1;
/** From this far above, a win is all but certain; yet OpenSkill's small gains would add up without end. */
const OUTCLASSED_MU = 12;

const skillOf = ({ mu, sigma }: Rating): Skill => ({
  rating: Math.round(1000 + 40 * ordinal({ mu, sigma })),
  mu,
  sigma,
});

export const NEWCOMER = skillOf(rating());
const levelSkill = (level: BotLevel): Skill => skillOf({ mu: LEVEL_MU[level], sigma: LEVEL_SIGMA });

export const LEVEL_RATINGS: Leaderboard['levels'] = BOT_LEVELS.map((level) => ({
  level,
  ...levelSkill(level),
}));

interface Team extends Side {
  readonly skills: readonly Skill[];
}

const scaled = ({ mu, sigma }: Rating, by: number): Rating => ({ mu: mu * by, sigma: sigma * by });
const meanMu = ({ skills }: Team): number => skills.reduce((sum, { mu }) => sum + mu, 0) / skills.length;

/** Where a rival ranks as `own` sees it; null if the two cannot be compared. */
function rankAgainst(own: Team, rival: Team): number | null {
  const totals = own.totalsAtExit ?? rival.totalsAtExit;
  if (totals === undefined || own.forfeited || rival.forfeited) return rival.rank;
  const lead = itemAt(totals, own.seat ?? 0) - itemAt(totals, rival.seat ?? 0);
  // A player who had no say in a rival's going, and then overtook that seat, has neither won nor lost to them.
  const overtook = own.totalsAtExit === undefined && lead < 0 && own.rank < rival.rank;
  return overtook && !own.atHostsSeat ? null : own.rank + Math.sign(lead) / 2;
}

/** The sides that count for one member of `own`. */
function rivalsOf(own: Team, { mu }: Skill, teams: readonly Team[]): Team[] {
  return teams.flatMap((team) => {
    if (team === own || team.latecomer || (team.seat !== undefined && team.seat === own.seat)) return [];
    const rank = rankAgainst(own, team);
    if (rank === null) return [];
    const isOutclassed = Math.max(mu, meanMu(own)) - meanMu(team) >= OUTCLASSED_MU;
    return (team.noPrize && rank >= own.rank) || (isOutclassed && rank > own.rank) ? [] : [{ ...team, rank }];
  });
}

function skillAfter(own: Team, place: number, teams: readonly Team[]): Skill {
  const before = itemAt(own.skills, place);
  const rivals = rivalsOf(own, before, teams);
  if (rivals.length === 0) return before;
  const field = [own, ...rivals];
  // OpenSkill adds up a team. Partners share one layout, so they count as their mean.
  const rated = rate(
    field.map(({ skills }) => skills.map((skill) => scaled(skill, 1 / skills.length))),
    { rank: field.map(({ rank }) => field.filter((other) => other.rank < rank).length) },
  );
  const after = skillOf(scaled(itemAt(itemAt(rated, 0), place), own.skills.length));
  // OpenSkill adds doubt before each match, which can outweigh a small gain.
  if (after.rating < before.rating && rivals.every(({ rank }) => rank > own.rank)) return before;
  // Last place could otherwise pay: by a tie with a stronger player, or just by making the rating more certain.
  const mayGain =
    !own.forfeited && !itemAt(own.members, place).noGain && rivals.some(({ rank }) => rank >= own.rank);
  return !mayGain && (after.mu > before.mu || after.rating > before.rating) ? before : after;
}

/** The new skill of each player with an account. `known` holds those who have been rated before. */
export function rateMatch(sides: readonly Side[], known: ReadonlyMap<string, Skill>): NewSkill[] {
  const teams = sides.map((side) => ({
    ...side,
    skills: side.members.map(({ id, bot }) => (bot === null ? (known.get(id) ?? NEWCOMER) : levelSkill(bot))),
  }));
  return teams.flatMap((team) =>
    team.members.flatMap(({ id, bot, tooFast = false }, place) => {
      if (bot !== null || team.untouched) return [];
      const after = skillOf(skillAfter(team, place, teams));
      return [{ playerId: id, ...after, change: after.rating - itemAt(team.skills, place).rating, tooFast }];
    }),
  );
}
