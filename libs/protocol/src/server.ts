import { z } from 'zod';

export const serverInfoSchema = z
  .object({
    version: z.string(),
    publicUrl: z
      .string()
      .nullable()
      .meta({ description: 'Where invites should point; null for wherever the caller found the server' }),
    needsSignUpCode: z.boolean().meta({ description: 'Signing up takes a `code`' }),
    online: z.int().meta({ description: 'Players who have an inbox open' }),
    seeking: z.int().meta({ description: 'Players who are waiting to be paired' }),
    playing: z.int().meta({ description: 'Players who are at a match that is under way' }),
  })
  .meta({ id: 'ServerInfo' });
export type ServerInfo = z.infer<typeof serverInfoSchema>;
