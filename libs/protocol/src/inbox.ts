import type { Refusal } from '@nertz/domain';
import { z } from 'zod';
import { playerSchema } from './players.js';

export const inboxItemSchema = z
  .object({
    matchId: z.string(),
    reason: z.enum(['invited', 'rematch', 'paired', 'tournament']),
    from: playerSchema
      .omit({ createdAt: true })
      .optional()
      .meta({ description: 'Who invited you, or asked for the rematch' }),
  })
  .meta({ id: 'InboxItem', description: 'A match that is waiting for you' });
export type InboxItem = z.infer<typeof inboxItemSchema>;

export const inboxSchema = z
  .object({ items: z.array(inboxItemSchema).meta({ description: 'Oldest first' }) })
  .meta({ id: 'Inbox' });
export type InboxMessage = z.infer<typeof inboxSchema>;
export type InboxAck = ({ readonly ok: true } & InboxMessage) | Refusal;

/** With `matchId`, the player is not queued, because pairing has just seated them there. */
export type SeekAck = { readonly ok: true; readonly matchId?: string } | Refusal;
export const pairedSchema = z.object({ matchId: z.string() });
export type PairedMessage = z.infer<typeof pairedSchema>;
