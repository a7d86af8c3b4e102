import { format } from 'node:util';
import { destination, type Logger, pino } from 'pino';
import { messageOf } from '../user-error.js';

const REPEAT_AFTER_MS = 5000;
const REMEMBERED_ERRORS = 1000;

/** Only these fields: a database error also carries its statement's values, and those may be seeds or cards. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const code = 'code' in error ? error.code : undefined;
  const cause = error.cause === undefined ? undefined : describe(error.cause);
  return { type: error.constructor.name, message: messageOf(error), code, stack: error.stack, cause };
}

/** JSON lines on standard error. In an outage one error comes hundreds of times a second; it is logged every 5 s. */
export function createLogger(level: string): Logger {
  const loggedAt = new Map<string, number>();
  const isRepeat = (fields: unknown, message: unknown): boolean => {
    if (typeof fields !== 'object' || fields === null || !('err' in fields)) return false;
    const key = `${String(message)} ${messageOf(fields.err)}`;
    if (performance.now() - (loggedAt.get(key) ?? -Infinity) < REPEAT_AFTER_MS) return true;
    if (loggedAt.size >= REMEMBERED_ERRORS) loggedAt.clear();
    loggedAt.set(key, performance.now());
    return false;
  };
  return pino(
    {
      level,
      serializers: { err: describe },
      formatters: { level: (label) => ({ level: label }) },
      hooks: {
        logMethod(parts, method): void {
          if (!isRepeat(parts[0], parts[1])) method.apply(this, parts);
        },
      },
    },
    // A log on a full disk must not end the process, nor pile up in its memory.
    destination({ dest: 2, sync: true, maxLength: 2 ** 20 }).on('error', () => {}),
  );
}

/** BullMQ and ioredis warn on the console, once for each connection, and `pg` through the process. Neither takes a logger. */
export function logWarnings(logger: Logger): void {
  const logged = new Set<string>();
  console.warn = (...parts: unknown[]): void => {
    const warning = format(...parts).replace(/\s+/g, ' ');
    if (!logged.has(warning)) logger.warn(warning);
    logged.add(warning);
  };
  // The listener that goes is Node's own, which prints plain text.
  process
    .removeAllListeners('warning')
    .on('warning', ({ name, message }) => console.warn(`${name}: ${message}`));
}
