import { ranked, type Standing } from './standings.js';

export interface LeagueStanding {
  readonly playerId: string;
  readonly rank: number;
  readonly score: number;
  /** The score of each night; null for one that the player did not play. */
  readonly nights: readonly (number | null)[];
}

type Night = readonly Pick<Standing, 'playerId' | 'score' | 'played'>[];

/** Each player's share of the others who played that they finished above, from 0 to 100. Ties count half. */
function sharesOf(night: Night): Map<string, number> {
  const field = night.filter(({ played }) => played);
  const shareOf = (score: number): number => {
    const beaten = field.reduce((sum, other) => sum + (Math.sign(score - other.score) + 1) / 2, 0) - 0.5;
    return field.length === 1 ? 100 : (100 * beaten) / (field.length - 1);
  };
  return new Map(field.map(({ playerId, score }) => [playerId, shareOf(score)]));
}

/** A season's table, which sums each player's `best` nights. */
export function leagueStandings(season: readonly Night[], best = Infinity): LeagueStanding[] {
  const shares = season.map(sharesOf);
  const playerIds = new Set(shares.flatMap((night) => [...night.keys()]));
  return ranked(
    Array.from(playerIds, (playerId) => {
      const nights = shares.map((night) => night.get(playerId) ?? null);
      const counted = nights
        .filter((share) => share !== null)
        .sort((one, other) => other - one)
        .slice(0, best);
      // Rounded, so that sums that are equal but for their last bit tie.
      return { playerId, nights, score: Number(counted.reduce((sum, share) => sum + share, 0).toFixed(6)) };
    }),
  );
}
