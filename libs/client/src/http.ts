import type { Problem } from '@nertz/protocol';
import { NertzError } from './nertz-error.js';
import { pause } from './pause.js';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
export type Query = Readonly<Record<string, string | number | boolean | null | undefined>>;

export interface RequestOptions {
  /** Keys that are null or undefined are left out. */
  readonly query?: Query;
  /** Sent as JSON. */
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
}

export interface Endpoint {
  /** The server's address, without a trailing slash. */
  readonly url: string;
  readonly token: string | undefined;
}

function isServerUrl(text: string): boolean {
  try {
    const { protocol, search, hash } = new URL(text);
    return /^https?:$/.test(protocol) && search === '' && hash === '';
  } catch {
    return false;
  }
}

export function parseServerUrl(text: string): string {
  if (!isServerUrl(text)) {
    const message = `The server's URL must look like http://127.0.0.1:3000, not "${text}".`;
    throw new NertzError('invalid', message, { field: 'url' });
  }
  return text.replace(/\/+$/, '');
}

function searchOf(query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) {
    if (value !== undefined && value !== null) search.set(key, String(value));
  }
  const text = search.toString();
  return text === '' ? '' : `?${text}`;
}

function retryAfterMs({ headers }: Response): number | undefined {
  const seconds = headers.get('retry-after') ?? '';
  return /^\d+$/.test(seconds) ? Number(seconds) * 1000 : undefined;
}

async function errorIn(response: Response): Promise<NertzError> {
  const { status } = response;
  const problem = (await response.json().catch(() => null)) as Partial<Problem> | null;
  return new NertzError(
    problem?.code ?? 'bad_response',
    problem?.detail ?? `${response.url} answered with status ${status}.`,
    { field: problem?.field, status, retryAfterMs: retryAfterMs(response) },
  );
}

/** The response to a request that succeeded; anything else is thrown. */
export async function fetchResponse(
  { url, token }: Endpoint,
  method: Method,
  path: string,
  { query, body, headers, signal }: RequestOptions,
): Promise<Response> {
  const response = await fetch(`${url}${path}${searchOf(query)}`, {
    method,
    signal,
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: {
      ...(token !== undefined && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { 'content-type': 'application/json' }),
      ...headers,
    },
  }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw new NertzError('unreachable', `No answer from ${url}.`, { cause });
  });
  if (!response.ok) throw await errorIn(response);
  return response;
}

/** The JSON that a route gives. A GET answered with 202 is still being built, and is asked for again. */
export async function fetchJson(
  endpoint: Endpoint,
  method: Method,
  path: string,
  options: RequestOptions,
): Promise<unknown> {
  let response = await fetchResponse(endpoint, method, path, options);
  while (method === 'GET' && response.status === 202) {
    await response.body?.cancel();
    await pause(retryAfterMs(response) || 1000, options.signal);
    response = await fetchResponse(endpoint, method, path, options);
  }
  const { status, url } = response;
  if (status === 204) return undefined;
  return response.json().catch((cause: unknown) => {
    options.signal?.throwIfAborted();
    throw new NertzError('bad_response', `${url} did not answer with JSON.`, { status, cause });
  });
}
