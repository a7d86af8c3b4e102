import { BOT_LEVELS } from '@nertz/domain';
import { z } from 'zod';
import { LIMITS } from './limits.js';
import { presetSchema } from './rules.js';
import { matchSummarySchema } from './summary.js';
import { idSchema, isId, storedLabel } from './text.js';
import { readTimeZone } from './time-zone.js';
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

export const playerFilter = anyCase(z.union([idSchema, z.literal(ME)], 'Must be an id or "me"'))
  .optional()
  .meta({ description: "A player's id, or `me` with a token" });

const typedTime = z
  .string()
  .refine(
    (text) => readTime(text) !== null,
    'Must be a date such as 2026-12-31, a time such as 2026-12-31T18:30+01:00, or epoch seconds or milliseconds',
  );

const timeZoneSchema = z
  .string()
  .transform(readTimeZone)
  .pipe(z.string('Must be an IANA time zone, such as America/New_York or UTC'));

const isOpponent = (text: string): boolean =>
  isId(text) || text === ME || BOT_LEVELS.some((level) => level === text);

/** The filters on who sat at the other seats. */
export const rivalFilterShape = {
  opponent: anyCase(z.string().refine(isOpponent, 'Must be a player\'s id, "me" or a bot level'))
    .optional()
    .meta({ description: "A rival: a player's id, `me`, or a house bot's level" }),
  rivals: anyCase(z.enum(['human', 'bot']))
    .optional()
    .meta({ description: '`human`: at least one rival was human; `bot`: none was' }),
};

/** The filters that listings and analytics share. A query that has them ends with `readPeriod`. */
export const matchFilterShape = {
  playerId: playerFilter,
  hostId: playerFilter,
  tag: storedLabel(LIMITS.tagLength).optional().meta({ description: 'In any letter case' }),
  status: anyCase(statusSchema).optional(),
  from: typedTime.optional().meta({
    description: 'Matches created at or after this ISO date or time, or epoch second or millisecond',
  }),
  to: typedTime
    .optional()
    .meta({ description: 'Matches created at or before it; a date includes its whole day' }),
  timeZone: timeZoneSchema.optional().meta({
    description: 'An IANA name, for days and for a `from` or `to` without an offset. By default, UTC',
  }),
  preset: anyCase(presetSchema).optional(),
  seats: wholeNumber(2, 8).optional().meta({ description: 'The size of the table' }),
  rated: flag.optional(),
};

type TypedPeriod = Partial<Record<'from' | 'to' | 'timeZone', string>>;
export type WithPeriod<Query> = Omit<Query, 'from' | 'to'> & { from?: number; to?: number };

/** Turns `from` and `to` into milliseconds, which takes the query's time zone. */
export function readPeriod<Query extends TypedPeriod>({ from, to, ...rest }: Query): WithPeriod<Query> {
  return {
    ...rest,
    ...(from !== undefined && { from: readTime(from, rest.timeZone)?.first }),
    ...(to !== undefined && { to: readTime(to, rest.timeZone)?.last }),
  };
}

export type MatchFilter = Omit<WithPeriod<z.output<z.ZodObject<typeof matchFilterShape>>>, 'timeZone'>;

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

export const matchQuerySchema = z
  .strictObject({
    ...matchFilterShape,
    ...rivalFilterShape,
    open: flag.optional().meta({ description: 'Whether a place is open' }),
    over: flag.optional().meta({ description: 'Whether the match is finished or abandoned' }),
    attended: flag.optional().meta({ description: 'Whether a player with an account is present' }),
    ratings,
    ...pageShape,
  })
  .transform(readPeriod);
export type MatchQuery = z.output<typeof matchQuerySchema>;
export const matchPageSchema = pageOf(matchSummarySchema).meta({ id: 'MatchPage' });

export const resultsQuerySchema = z
  .strictObject({
    ...matchFilterShape,
    ratings,
    limit: pageShape.limit,
    after: z
      .string()
      .regex(/^\d{0,15}$/, 'Must be a nextAfter')
      .optional()
      .meta({ description: 'The `nextAfter` of the answer before; without it, from the first match' }),
  })
  .transform(readPeriod);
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
