import { type Account, type MatchPlan, NO_HOST, resolveRules, RULE_RANGES, type Rules } from '@nertz/domain';
import type { SeatedTable, Settings } from './events.js';
import { entrantOf, type TournamentState } from './state.js';

/** The stand-in is the weakest, so that walking away is not a way to play better. */
export const tableRules = ({ preset, rules, hands }: Settings): Rules =>
  resolveRules(preset, {
    ...rules,
    targetScore: RULE_RANGES.targetScore[1],
    maxHands: hands,
    nextHandMs: 20_000,
    standIn: 'easy',
  });

/** The matches of the round that has just been seated. */
export function plansOfRound(
  state: TournamentState,
  tables: readonly SeatedTable[],
  accountOf: (playerId: string) => Account,
): Required<
  Pick<MatchPlan, 'matchId' | 'hostId' | 'origin' | 'title' | 'visibility' | 'preset' | 'rules' | 'seats'>
>[] {
  const { id, organiserId, settings, rounds } = state;
  return tables.map(({ matchId, playerIds }, table) => ({
    matchId,
    hostId: NO_HOST,
    origin: { kind: 'tournament', id, organiserId },
    title: `Round ${rounds.length}, table ${table + 1}`,
    visibility: settings.visibility,
    preset: settings.preset,
    rules: tableRules(settings),
    seats: playerIds.map((playerId) => ({
      places: [{ kind: 'player', account: accountOf(playerId) }],
      nertzPileSize: entrantOf(state, playerId)?.nertzPileSize,
    })),
  }));
}
