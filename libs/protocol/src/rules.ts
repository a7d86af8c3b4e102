import { BOT_LEVELS, PRESET_NAMES, RULE_RANGES } from '@nertz/domain';
import { z } from 'zod';

export function ranged(key: keyof typeof RULE_RANGES): z.ZodInt {
  const [least, most] = RULE_RANGES[key];
  const error = `Must be a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, error).max(most, error);
}

export const botLevelSchema = z.enum(BOT_LEVELS);
export const presetSchema = z.enum(PRESET_NAMES);

const shape = {
  targetScore: ranged('targetScore'),
  nertzPileSize: ranged('nertzPileSize'),
  workPiles: ranged('workPiles'),
  turnCount: ranged('turnCount'),
  penaltyPerCard: ranged('penaltyPerCard'),
  callBonus: ranged('callBonus'),
  slideUnder: z.boolean(),
  jokers: z.boolean(),
  autoCall: z.boolean(),
  sameDeal: z.boolean(),
  maxHands: ranged('maxHands'),
  countdownMs: ranged('countdownMs'),
  idleResetMs: ranged('idleResetMs').nullable(),
  nextHandMs: ranged('nextHandMs').nullable(),
  standIn: z.enum([...BOT_LEVELS, 'none']),
  maxLagMs: ranged('maxLagMs'),
};

export const rulesSchema = z.object(shape).meta({ id: 'Rules' });
export const ruleOverridesSchema = z.strictObject(shape).partial().meta({ id: 'RuleOverrides' });
