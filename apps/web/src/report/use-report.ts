import type { Report, ReportProgress } from '@nertz/protocol';
import { useEffect, useState } from 'react';
import { asVisitor, client } from '../identity/identity.js';
import { messageOf } from '../shell/use-action.js';

const ASK_AGAIN_MS = 1000;

interface Answer {
  readonly report?: Report;
  readonly progress?: ReportProgress;
  readonly error?: string;
}

/** The report on a match or on one hand, and until it is built, how far the server has come. */
export function useReport(matchId: string, hand?: number): Answer & { readonly retry: () => void } {
  const [attempt, setAttempt] = useState(0);
  const question = `${matchId} ${hand} ${attempt}`;
  const [answer, setAnswer] = useState<Answer & { readonly question?: string }>({});
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function ask(): Promise<Answer> {
      const path = `/v1/matches/${encodeURIComponent(matchId)}/analysis`;
      const response = await asVisitor(() => client.fetch('GET', path, { query: { hand }, signal }));
      const body: unknown = await response.json();
      return response.status === 202 ? { progress: body as ReportProgress } : { report: body as Report };
    }
    async function poll(): Promise<void> {
      const next = await ask().catch((error: unknown): Answer => ({ error: messageOf(error) }));
      if (signal.aborted) return;
      setAnswer({ ...next, question });
      if (next.progress) timer = setTimeout(() => void poll(), ASK_AGAIN_MS);
    }
    void poll();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [matchId, hand, question]);
  return { ...(answer.question === question && answer), retry: () => setAttempt(attempt + 1) };
}
