import { z } from 'zod';
import { LIMITS } from './limits.js';
import { presetSchema } from './rules.js';
import { matchSummarySchema } from './summary.js';
import { idSchema, storedLabel } from './text.js';
import { readTime } from './typed-time.js';
import { statusSchema } from './view.js';

/** A whole number in a URL. */
export function wholeNumber(least: number, most = 2 ** 31 - 1): z.ZodType<number, string> {
  const error = `Must be a whole number from ${least} to ${most}`;
  return z
    .string()
    .regex(/^\d+$/, error)
    .transform(Number)
    .pipe(z.int(error).min(least, error).max(most, error));
}

export const flag = z.stringbool({
  truthy: ['true', '1'],
  falsy: ['false', '0'],
  error: 'Must be true or false',
});

/** A word in a URL, in any letter case. `schema` is given it in lower case, and is what OpenAPI shows. */
export const anyCase = <Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> =>
  z.preprocess((word) => (typeof word === 'string' ? word.trim().toLowerCase() : word), schema);

/** Stands for the caller's id. The gateway puts that in its place. */
export const ME = 'me';

const playerFilter = anyCase(z.union([idSchema, z.literal(ME)], 'Must be an id or "me"'))
  .optional()
  .meta({ description: "A player's id, or `me` with a token" });

function instant(end: 'first' | 'last'): z.ZodType<number, string> {
  return z.string().transform((text, context) => {
    const time = readTime(text);
    if (time !== null) return time[end];
    context.addIssue({
      code: 'custom',
      message:
        'Must be a date such as 2026-12-31, a time such as 2026-12-31T18:30+01:00, or epoch seconds or milliseconds',
    });
    return z.NEVER;
  });
}

/** The filters that listings and analytics share. */
export const matchFilterShape = {
  playerId: playerFilter,
  hostId: playerFilter,
  tag: storedLabel(LIMITS.tagLength).optional().meta({ description: 'In any letter case' }),
  status: anyCase(statusSchema).optional(),
  from: instant('first').optional().meta({
    description: 'Matches created at or after this ISO date or time, or epoch second or millisecond',
  }),
  to: instant('last')
    .optional()
    .meta({ description: 'Matches created at or before it; a date includes its whole day' }),
  preset: anyCase(presetSchema).optional(),
  seats: wholeNumber(2, 8).optional().meta({ description: 'The size of the table' }),
  rated: flag.optional(),
};
export type MatchFilter = z.output<z.ZodObject<typeof matchFilterShape>>;

export const pageShape = {
  limit: wholeNumber(1, LIMITS.pageSize).default(50),
  cursor: z.string().max(200).optional().meta({ description: 'The `nextCursor` of the page before' }),
};

export interface Page<Item> {
  readonly items: Item[];
  readonly nextCursor: string | null;
}

export const pageOf = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({ items: z.array(item), nextCursor: z.string().nullable() });

const ratings = flag.optional().meta({ description: 'Whether to add `ratingChanges`' });

// These two routes have always ignored a query, so they refuse no key.
export const summaryQuerySchema = z.object({ ratings });
export type SummaryQuery = z.output<typeof summaryQuerySchema>;

export const editQuerySchema = z.object({
  ifSeq: wholeNumber(0)
    .optional()
    .meta({ description: "A view's `seq`: refuse with `stale` if the seats have changed since" }),
});
export type EditQuery = z.output<typeof editQuerySchema>;

export const matchQuerySchema = z.strictObject({
  ...matchFilterShape,
  open: flag.optional().meta({ description: 'Whether a place is open' }),
  over: flag.optional().meta({ description: 'Whether the match is finished or abandoned' }),
  attended: flag.optional().meta({ description: 'Whether a player with an account is present' }),
  ratings,
  ...pageShape,
});
export type MatchQuery = z.output<typeof matchQuerySchema>;
export const matchPageSchema = pageOf(matchSummarySchema).meta({ id: 'MatchPage' });

export const resultsQuerySchema = z.strictObject({
  ...matchFilterShape,
  ratings,
  limit: pageShape.limit,
  after: z
    .string()
    .regex(/^\d{0,15}$/, 'Must be a nextAfter')
    .optional()
    .meta({ description: 'The `nextAfter` of the answer before; without it, from the first match' }),
});
export type ResultsQuery = z.output<typeof resultsQuerySchema>;

export const resultFeedSchema = z
  .object({
    items: z.array(matchSummarySchema),
    nextAfter: z.string().meta({ description: 'Never null: keep it, and ask again later' }),
  })
  .meta({ id: 'ResultFeed' });
export type ResultFeed = z.infer<typeof resultFeedSchema>;

export const viewQuerySchema = z.strictObject({ seq: wholeNumber(1).optional() });
export type ViewQuery = z.output<typeof viewQuerySchema>;
