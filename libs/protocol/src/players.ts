import { z } from 'zod';
import { LIMITS } from './limits.js';
import { label, timeSchema } from './text.js';

const kind = z.enum(['human', 'bot']).meta({ description: "`bot` is for a user's own program" });
const name = label(LIMITS.nameLength);

const code = z
  .string()
  .optional()
  .meta({ description: "The server's sign-up code, or a link that carries it. An open server ignores it." });

export const newPlayerSchema = z
  .strictObject({ name, kind: kind.default('human'), code })
  .meta({ id: 'NewPlayer' });
export type NewPlayer = z.input<typeof newPlayerSchema>;

export const playerChangesSchema = z.strictObject({ name }).meta({ id: 'PlayerChanges' });
export type PlayerChanges = z.infer<typeof playerChangesSchema>;

export const tokenChangeSchema = z
  .object({
    salt: z.string().min(32).max(200).optional().meta({
      description:
        'Random, and secret. The new token is then `nz_` and the hex SHA-256 of the old token, a space and the salt, so a lost answer does not lose it.',
    }),
  })
  .meta({ id: 'TokenChange' });
export type TokenChange = z.infer<typeof tokenChangeSchema>;

export const playerSchema = z
  .object({ id: z.string(), name: z.string(), kind, createdAt: timeSchema })
  .meta({ id: 'Player' });
export type Player = z.infer<typeof playerSchema>;

export const playerWithTokenSchema = playerSchema
  .extend({ token: z.string().meta({ description: 'Shown this once; the server keeps only its hash' }) })
  .meta({ id: 'PlayerWithToken' });
export type PlayerWithToken = z.infer<typeof playerWithTokenSchema>;
