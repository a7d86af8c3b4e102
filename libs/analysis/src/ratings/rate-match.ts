import { BOT_LEVELS, type BotLevel, itemAt } from '@nertz/domain';
import type { Leaderboard, NewSkill, Side, Skill } from '@nertz/protocol';
import { ordinal, rate, rating, type Rating } from 'openskill';

export const RATINGS_VERSION = 1;

const LEVEL_MU: Readonly<Record<BotLevel, number>> = { easy: 15, medium: 25, hard: 35, expert: 40 };
const LEVEL_SIGMA = 1;
/** From this far above, a win is all but certain; yet OpenSkill's small gains would add up without end. */
const OUTCLASSED_MU = 12;

const skillOf = ({ mu, sigma }: Rating): Skill => ({
  rating: Math.round(1000 + 40 * ordinal({ mu, sigma })),
  mu,
  sigma,
});

const NEWCOMER = skillOf(rating());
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

function skillAfter(own: Team, place: number, teams: readonly Team[]): Skill {
  const before = itemAt(own.skills, place);
  const isOutclassed = (team: Team): boolean =>
    team.rank > own.rank &&
    team.members.every(({ bot }) => bot !== null) &&
    Math.max(before.mu, meanMu(own)) - meanMu(team) >= OUTCLASSED_MU;
  const field = teams.filter((team) => !isOutclassed(team));
  if (field.length < 2) return before;
  // OpenSkill adds up a team. Partners share one layout, so they count as their mean.
  const rated = rate(
    field.map(({ skills }) => skills.map((skill) => scaled(skill, 1 / skills.length))),
    { rank: field.map(({ rank }) => rank) },
  );
  const after = skillOf(scaled(itemAt(itemAt(rated, field.indexOf(own)), place), own.skills.length));
  // A tie for last place with a stronger player would otherwise pay.
  return own.forfeited && (after.mu > before.mu || after.rating > before.rating) ? before : after;
}

/** The new skill of each player with an account. `known` holds those who have been rated before. */
export function rateMatch(sides: readonly Side[], known: ReadonlyMap<string, Skill>): NewSkill[] {
  const teams = sides.map((side) => ({
    ...side,
    skills: side.members.map(({ id, bot }) => (bot === null ? (known.get(id) ?? NEWCOMER) : levelSkill(bot))),
  }));
  return teams.flatMap((team) =>
    team.members.flatMap(({ id, bot }, place) => {
      if (bot !== null) return [];
      const after = skillOf(skillAfter(team, place, teams));
      return [{ playerId: id, ...after, change: after.rating - itemAt(team.skills, place).rating }];
    }),
  );
}
