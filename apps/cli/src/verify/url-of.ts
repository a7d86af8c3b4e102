import { existsSync } from 'node:fs';
import { withScheme } from '../with-scheme.js';

export const MATCH_PATH = /^(.*?)(?:\/v1)?\/(?:matches|match|m|replay)\/([0-9a-f-]{36})(?:\/|$)/i;
const REPLAYS_PATH = /\/v1\/replays\/?$/i;

const MACHINE = /^(localhost|\d+(\.\d+){3}|\[[\da-f:.]+\])(:\d+)?$/i;
const NAMED_HOST = /^[\p{L}\d][\p{L}\d.-]*(\.\p{L}{2,}|:\d+)$/u;

/**
 * The URL that a source stands for, or null for a file. A folder can be named like a host, and a mistyped path must cause
 * no request, so a name without a scheme is a host only if no such folder exists and one of the service's paths follows.
 */
export function urlOf(source: string): string | null {
  if (/^https?:\/\//i.test(source)) return source;
  const [, host, path = ''] = /^([^/]+)(\/[^?#]*)/.exec(source) ?? [];
  if (host === undefined || existsSync(source)) return null;
  const isOurPath = MATCH_PATH.test(path) || REPLAYS_PATH.test(path);
  const isServer = MACHINE.test(host) ? isOurPath || /:\d+$/.test(host) : NAMED_HOST.test(host) && isOurPath;
  return isServer && !existsSync(host) ? withScheme(source) : null;
}
