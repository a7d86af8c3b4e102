import { z } from 'zod';
import { LIMITS } from './limits.js';
import { tagSchema } from './match-requests.js';
import { presetSchema } from './rules.js';
import { matchSummarySchema } from './summary.js';
import { idSchema } from './text.js';
import { statusSchema } from './view.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const isoDate = z.iso.date();
const isoTime = z.iso.datetime({ offset: true, local: true });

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

/** Milliseconds or ISO 8601, in UTC unless it has an offset. A date alone stands for `intoDayMs` into that day. */
function instant(intoDayMs: number): z.ZodType<number, string> {
  return z.string().transform((text, context) => {
    if (/^\d{1,15}$/.test(text)) return Number(text);
    if (isoDate.safeParse(text).success) return Date.parse(text) + intoDayMs;
    // An unescaped plus sign reaches the server as a space.
    const time = text.replace(/ (\d\d:\d\d)$/, '+$1');
    if (isoTime.safeParse(time).success)
      return Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`);
    context.addIssue({ code: 'custom', message: 'Must be an ISO date, an ISO time or milliseconds' });
    return z.NEVER;
  });
}

/** The filters that listings and analytics share. */
export const matchFilterShape = {
  playerId: idSchema.optional(),
  hostId: idSchema.optional(),
  tag: tagSchema.optional(),
  status: statusSchema.optional(),
  from: instant(0)
    .optional()
    .meta({ description: 'Matches created at or after this ISO date, time or millisecond' }),
  to: instant(DAY_MS - 1)
    .optional()
    .meta({ description: 'Matches created at or before it; a date includes its whole day' }),
  preset: presetSchema.optional(),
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
