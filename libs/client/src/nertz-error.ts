interface Details {
  readonly field?: string;
  readonly status?: number;
  readonly retryAfterMs?: number;
  readonly cause?: unknown;
}

/** A request that the server refused, or that never reached it. */
export class NertzError extends Error {
  override readonly name = 'NertzError';
  /** The input at fault, as a dotted path. */
  readonly field: string | undefined;
  /** The HTTP status; undefined without an HTTP answer. */
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;

  /** @param code The server's own code, `unreachable`, `bad_response`, or the reason that a table closed. */
  constructor(
    readonly code: string,
    message: string,
    { field, status, retryAfterMs, cause }: Details = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.field = field;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}
