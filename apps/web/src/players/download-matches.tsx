import type { MatchSummary, Page } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { saveFile } from '../shell/save-file.js';
import { useAction } from '../shell/use-action.js';

const FILE_NAME = 'nertz-matches.ndjson';

function brokeOff(cause: unknown): never {
  throw new Error('The download broke off, so nothing was saved. Try again.', { cause });
}

async function blobOf(path: string, query = {}): Promise<Blob> {
  return (await client.fetch('GET', path, { query })).blob().catch(brokeOff);
}

/** The replays, one a line, of the matches that the player hosted without a place. */
async function onlyHosted(): Promise<BlobPart[]> {
  const lines: BlobPart[] = [];
  for (let cursor: string | null | undefined; cursor !== null;) {
    const { items, nextCursor }: Page<MatchSummary> = await client.listMatches({
      hostId: 'me',
      limit: 100,
      cursor,
    });
    for (const { id, hostId, seats, results, handsPlayed } of items) {
      const ids = [
        ...seats.flatMap(({ players }) => players.map((player) => player.id)),
        ...results.map(({ playerId }) => playerId),
      ];
      if (handsPlayed > 0 && !ids.includes(hostId))
        lines.push(await blobOf(`/v1/matches/${id}/replay`, { format: 'json' }), '\n');
    }
    cursor = nextCursor;
  }
  return lines;
}

/** Saves every replay of the player's, unlisted and practice matches too, as one file. */
export function DownloadMatches(): ReactNode {
  const [outcome, setOutcome] = useState('');
  const action = useAction();
  async function download(): Promise<void> {
    setOutcome('');
    const file = new Blob([await blobOf('/v1/replays', { playerId: 'me' }), ...(await onlyHosted())]);
    if (file.size === 0) return setOutcome('You have no matches to download yet.');
    saveFile(file, FILE_NAME);
    setOutcome(`Look for ${FILE_NAME} in your downloads.`);
  }
  return (
    <>
      <button type="button" className="button" disabled={action.busy} onClick={() => action.run(download)}>
        {action.busy ? 'Downloading…' : 'Download my matches'}
      </button>
      {outcome !== '' && <output>{outcome}</output>}
      <Failure of={action} />
    </>
  );
}
