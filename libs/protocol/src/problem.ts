import { z } from 'zod';

export const problemSchema = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().meta({ description: 'Stable, and meant for programs' }),
    detail: z.string().meta({ description: 'Meant for people' }),
    field: z.string().optional().meta({ description: 'The input at fault, as a dotted path' }),
  })
  .meta({ id: 'Problem', description: 'RFC 9457 problem details' });
export type Problem = z.infer<typeof problemSchema>;
