const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Runs work that winds itself up when its controller aborts, as Ctrl-C makes it do. */
export async function untilStopped(work: (stopping: AbortController) => Promise<void>): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    await work(stopping);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
