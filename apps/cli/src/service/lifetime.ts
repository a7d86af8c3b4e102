import { UserError } from '../user-error.js';

const STOP_WITHIN_MS = 20_000;

/** What one run of a command has started, to be stopped in the reverse order. */
export class Lifetime {
  private readonly stops: (() => Promise<void>)[] = [];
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
  static serve(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
    return Lifetime.run(async (lifetime) => {
      // Under npm, one Ctrl-C arrives twice, so a second signal must not cut the stop short.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => lifetime.end(null));
      await start(lifetime);
      await lifetime.untilEnded();
    });
  }

  onStop(stop: () => Promise<void>): void {
    this.stops.push(stop);
  }

  fail(failure: Error): void {
    this.end(failure);
  }

  async untilEnded(): Promise<void> {
    const failure = await this.ended;
    if (failure !== null) throw failure;
  }

  private async stop(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const overdue = new Promise<never>((_resolve, reject) => {
      const error = new UserError(
        'Gave up waiting for the database or Redis while stopping. Nothing committed is lost.',
      );
      timer = setTimeout(reject, STOP_WITHIN_MS, error);
    });
    try {
      for (const stop of this.stops.toReversed()) await Promise.race([stop(), overdue]);
    } finally {
      clearTimeout(timer);
    }
  }
}
