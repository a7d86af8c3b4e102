import { createReadStream } from 'node:fs';
import { json } from 'node:stream/consumers';
import { messageOf, UserError } from '../user-error.js';
import { MATCH_PATH, urlOf } from './url-of.js';

const MAX_PROBLEM_BYTES = 65_536;

const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a folder. Name the files in it.',
  EACCES: 'You may not read this file.',
};

/** Any address of a match, its page or its API, stands for its replay. */
function replayUrl(address: string): URL {
  const url = new URL(address);
  const [, base, id] = MATCH_PATH.exec(url.pathname) ?? [];
  return id === undefined ? url : new URL(`${url.origin}${base}/v1/matches/${id}/replay`);
}

/** Enough of a body for any error of ours. A stranger's may never end. */
async function* startOf(body: AsyncIterable<Uint8Array> | []): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    yield chunk;
    if ((bytes += chunk.length) > MAX_PROBLEM_BYTES) return;
  }
}

async function download(address: string): Promise<AsyncIterable<Uint8Array<ArrayBuffer>> | []> {
  const response = await fetch(replayUrl(address));
  if (response.ok) return response.body ?? [];
  const problem = (await json(startOf(response.body ?? [])).catch(() => null)) as { detail?: unknown } | null;
  const detail = typeof problem?.detail === 'string' ? ` ${problem.detail}` : '';
  throw new UserError(`The server answered ${response.status}.${detail}`);
}

/** The bytes of a file, a URL or standard input. A failure to get them is a `UserError`. */
export async function* bytesOf(source: string): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const url = urlOf(source);
  try {
    if (url !== null) yield* await download(url);
    else yield* source === '-' ? process.stdin : createReadStream(source);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { code = '', cause = error } = error as NodeJS.ErrnoException;
    throw new UserError(FILE_ERRORS[code] ?? `It could not be read: ${messageOf(cause)}`);
  }
}
