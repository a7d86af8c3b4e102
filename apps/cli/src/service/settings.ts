import { LIMITS, plainSignUpCode } from '@nertz/protocol';
import proxyAddr from 'proxy-addr';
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

const port = z.string().regex(/^\d+$/, PORT_RANGE).transform(Number).pipe(z.number().max(65_535, PORT_RANGE));

// No 0: it could be meant as "off", and would remove every such match.
const days = z
  .string()
  .regex(
    /^(?=.*[1-9])\d{1,5}(\.\d+)?$/,
    'must be a number of days above 0, such as 30; unset it to keep all matches',
  )
  .transform(Number);

const onOrOff = z.enum(['on', 'off'], 'must be on or off');

const listIn = (text: string): string[] => text.split(',').map((item) => item.trim());

const proxies = z.string().transform((text, context) => {
  if (/^\d+$/.test(text)) return (_address: string, hop: number): boolean => hop < Number(text);
  try {
    return proxyAddr.compile(listIn(text));
  } catch {
    context.addIssue('must be a number of hops, or addresses and subnets such as 127.0.0.1,10.0.0.0/8');
    return z.NEVER;
  }
});

const isOrigin = (text: string): boolean => /^[a-z][a-z\d+.-]*:\/\/[^/?#*@\s]+$/.test(text);

const origins = z.string().transform((text, context) => {
  if (text === '*') return '*' as const;
  const list = text === 'none' ? [] : listIn(text.toLowerCase()).map((item) => item.replace(/\/$/, ''));
  if (!list.every(isOrigin)) context.addIssue('must be *, none, or origins such as https://example.org');
  return list;
});

const signUpCode = z
  .string()
  .max(LIMITS.signUpCodeLength, `must be at most ${LIMITS.signUpCodeLength} characters`)
  .refine((code) => plainSignUpCode(code) !== '', 'must hold more than spaces and hyphens')
  .refine((code) => !code.includes('#code='), 'must be the code alone, and not a link');

const schema = z.object({
  PORT: port.default(3000),
  HOST: z.string().default('127.0.0.1'),
  DATABASE_URL: startingWith(/^postgres(ql)?:\/\//, 'postgres://user:password@host/database').optional(),
  REDIS_URL: startingWith(/^rediss?:\/\//, 'redis://host:6379').optional(),
  NERTZ_DATA_DIR: z.string().default('.nertz'),
  NERTZ_PUBLIC_URL: httpUrl.optional(),
  NERTZ_GATEWAY_URL: httpUrl.optional(),
  NERTZ_ADVERTISE_URL: httpUrl.optional(),
  NERTZ_RATE_LIMITS: onOrOff.default('on'),
  NERTZ_SHEDDING: onOrOff.default('on'),
  NERTZ_TRUSTED_PROXIES: proxies.prefault('0'),
  NERTZ_CORS_ORIGINS: origins.prefault('*'),
  NERTZ_SIGN_UP_CODE: signUpCode.optional(),
  NERTZ_WORKER_PORT: port.optional(),
  NERTZ_KEEP_BOT_MATCH_DAYS: days.optional(),
  // A person at a terminal is told in words what runs where, and needs JSON only for trouble.
  LOG_LEVEL: z
    .enum(LEVELS, `must be one of ${LEVELS.join(', ')}`)
    .default(process.stderr.isTTY ? 'warn' : 'info'),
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
