import { z } from 'zod';
import { UserError } from '../user-error.js';

const PORT_RANGE = 'must be a whole number from 0 to 65535';
const LEVELS = ['fatal', 'error', 'warn', 'info', 'debug', 'trace', 'silent'] as const;

const httpUrl = z
  .url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' })
  .transform((url) => url.replace(/\/+$/, ''));

// A Postgres URL for a Unix socket has no host, which the URL parser refuses.
const startingWith = (pattern: RegExp, example: string): z.ZodString =>
  z.string().regex(pattern, `must be a URL such as ${example}`);

const schema = z.object({
  PORT: z
    .string()
    .regex(/^\d+$/, PORT_RANGE)
    .transform(Number)
    .pipe(z.number().max(65_535, PORT_RANGE))
    .default(3000),
  HOST: z.string().default('127.0.0.1'),
  DATABASE_URL: startingWith(/^postgres(ql)?:\/\//, 'postgres://user:password@host/database').optional(),
  REDIS_URL: startingWith(/^rediss?:\/\//, 'redis://host:6379').optional(),
  NERTZ_DATA_DIR: z.string().default('.nertz'),
  NERTZ_PUBLIC_URL: httpUrl.optional(),
  NERTZ_GATEWAY_URL: httpUrl.optional(),
  NERTZ_ADVERTISE_URL: httpUrl.optional(),
  NERTZ_RATE_LIMITS: z.enum(['on', 'off'], 'must be on or off').default('on'),
  LOG_LEVEL: z.enum(LEVELS, `must be one of ${LEVELS.join(', ')}`).default('info'),
});

export type Settings = z.output<typeof schema>;

/** Checks the environment. An empty value counts as unset. No value is quoted back, since one may hold a password. */
export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const given = Object.fromEntries(Object.entries(environment).filter(([, value]) => value !== ''));
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw new UserError(
    result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join('; '),
  );
}
