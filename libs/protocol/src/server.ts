import { z } from 'zod';

export const serverInfoSchema = z
  .object({
    version: z.string(),
    publicUrl: z
      .string()
      .nullable()
      .meta({ description: 'Where invites should point; null for wherever the caller found the server' }),
  })
  .meta({ id: 'ServerInfo' });
export type ServerInfo = z.infer<typeof serverInfoSchema>;
