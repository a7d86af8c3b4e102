import { type Notice, type Refusal, refuse, type View } from '@nertz/domain';
import type { Owner } from '@nertz/protocol';

export const PEER_PATH = 'peer/tables';
export const PEER_HEADER = 'x-nertz-peer';
export const OWNER_AWAY = refuse('unavailable', 'The match is moving to another server. Try again shortly.');
const TIMEOUT_MS = 5000;

/** What any gateway may ask of a table, whichever owns it. */
export type TableRequest = Notice | { readonly type: 'rematch'; readonly rematchId: string };

/** Has the gateway that owns a match carry out a request, and gives its answer. */
export async function askOwner(
  owner: Owner,
  matchId: string,
  request: TableRequest,
): Promise<View | Refusal> {
  try {
    const answer = await fetch(new URL(`/${PEER_PATH}/${matchId}`, owner.url), {
      method: 'POST',
      headers: { [PEER_HEADER]: owner.secret },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const body = (await answer.json()) as View | Refusal;
    return answer.ok ? body : OWNER_AWAY;
  } catch {
    return OWNER_AWAY;
  }
}
