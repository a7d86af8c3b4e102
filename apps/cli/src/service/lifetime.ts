import { setFlagsFromString } from 'node:v8';
import { UserError } from '../user-error.js';

const STOP_WITHIN_MS = 5000;
const LINGER_MS = 1000;

interface Stop {
  readonly stop: () => Promise<void>;
  readonly withinMs: number;
}

function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, false);
    void work.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
  });
}

/** What one run of a command has started, to be stopped in the reverse order. */
export class Lifetime {
  private readonly stops: Stop[] = [];
  private end: (failure: Error | null) => void = () => {};
  private readonly ended = new Promise<Error | null>((resolve) => (this.end = resolve));

  static async run(body: (lifetime: Lifetime) => Promise<void>): Promise<void> {
    const lifetime = new Lifetime();
    try {
      await body(lifetime);
    } finally {
      await lifetime.stop();
    }
  }

  /** Like `run`, but goes on after `start` until Ctrl-C, SIGTERM or a failure. */
  static async serve(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
    await Lifetime.run(async (lifetime) => {
      // Under npm, one Ctrl-C arrives twice, so a second signal must not cut the stop short.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => lifetime.end(null));
      await start(lifetime);
      // V8 would let garbage grow to three times what is in use. Set sooner, a flag would slow the loading of code.
      setFlagsFromString('--heap-growing-percent=50');
      await lifetime.untilEnded();
    });
    // A connection whose other end has gone silent never finishes closing.
    setTimeout(() => process.exit(), LINGER_MS).unref();
  }

  onStop(stop: () => Promise<void>, withinMs = STOP_WITHIN_MS): void {
    this.stops.push({ stop, withinMs });
  }

  fail(failure: Error): void {
    this.end(failure);
  }

  async untilEnded(): Promise<void> {
    const failure = await this.ended;
    if (failure !== null) throw failure;
  }

  /** A part that hangs, on a database or a Redis that is away, must not keep the others from stopping. */
  private async stop(): Promise<void> {
    const stopping: Promise<void>[] = [];
    for (const { stop, withinMs } of this.stops.toReversed()) {
      const stopped = stop();
      stopping.push(stopped);
      await endsWithin(stopped, withinMs);
    }
    if (await endsWithin(Promise.all(stopping), STOP_WITHIN_MS)) return;
    throw new UserError(
      'Gave up waiting for the database or Redis while stopping. Nothing committed is lost.',
    );
  }
}
