import type { Coach, Form, Percentiles } from '@nertz/protocol';

export const FEWEST_PEOPLE = 5;

/** More is better. Each is NaN where there is nothing to measure. */
const MEASURES: Readonly<Record<keyof Percentiles, (form: Form) => number>> = {
  pointsPerHand: ({ points, hands }) => points / hands,
  actionsPerMinute: ({ actions, playMs }) => actions / playMs,
  nertzCard: ({ nertzChances, nertzMissed, nertzDelayed }) => 1 - (nertzMissed + nertzDelayed) / nertzChances,
  waste: ({ playedFromWaste, turnedPast }) => playedFromWaste / (playedFromWaste + turnedPast),
};

/** Where a player stands among people, who may include them. Those who are level count as half. */
export function standingAmong(
  own: Form,
  people: readonly Form[],
): Pick<Coach, 'percentiles' | 'people' | 'tooFew'> {
  const others = people.filter(({ playerId }) => playerId !== own.playerId);
  const have = others.length;
  if (have < FEWEST_PEOPLE) {
    const message = `A comparison needs ${FEWEST_PEOPLE} other people who have played enough on this server, and it has ${have} so far.`;
    return {
      percentiles: null,
      people: have,
      tooFew: [{ what: 'people', have, need: FEWEST_PEOPLE, message }],
    };
  }
  const of = (name: keyof Percentiles): number | null => {
    const value = MEASURES[name](own);
    const values = others.map(MEASURES[name]).filter(Number.isFinite);
    if (!Number.isFinite(value) || values.length < FEWEST_PEOPLE) return null;
    const beaten = values.reduce((sum, other) => sum + (1 + Math.sign(value - other)) / 2, 0);
    return Math.round((100 * beaten) / values.length);
  };
  const percentiles = {
    pointsPerHand: of('pointsPerHand'),
    actionsPerMinute: of('actionsPerMinute'),
    nertzCard: of('nertzCard'),
    waste: of('waste'),
  };
  return { percentiles, people: have, tooFew: [] };
}
