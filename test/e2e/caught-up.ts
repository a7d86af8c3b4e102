import { WAIT_FOR_WORK_MS } from '#nertz/store';

/** The server waits WAIT_FOR_WORK_MS for its workers before it answers without them. Only such an answer is asked for again. */
export async function caughtUp<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
  for (;;) {
    const askedAt = performance.now();
    const answer = await ask();
    if (performance.now() - askedAt < WAIT_FOR_WORK_MS) return answer;
  }
}
