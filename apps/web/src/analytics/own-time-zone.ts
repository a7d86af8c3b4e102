import { NertzError } from '@nertz/client';

/** Asks in the reader's time zone. A server that does not know that zone is asked in the nearest whole hour's. */
export async function inOwnTimeZone<Answer>(ask: (timeZone: string) => Promise<Answer>): Promise<Answer> {
  try {
    return await ask(new Intl.DateTimeFormat().resolvedOptions().timeZone);
  } catch (error) {
    if (!(error instanceof NertzError) || error.field !== 'timeZone') throw error;
    const hoursBehind = Math.round(new Date().getTimezoneOffset() / 60);
    return ask(`Etc/GMT${hoursBehind < 0 ? '' : '+'}${hoursBehind}`);
  }
}
