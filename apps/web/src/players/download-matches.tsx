import { type ReactNode, useState } from 'react';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { saveFile } from '../shell/save-file.js';
import { useAction } from '../shell/use-action.js';

const FILE_NAME = 'nertz-matches.ndjson';

function brokeOff(cause: unknown): never {
  throw new Error('The download broke off, so nothing was saved. Try again.', { cause });
}

/** Saves every replay of the player's, unlisted and practice matches too, as one file. */
export function DownloadMatches(): ReactNode {
  const [outcome, setOutcome] = useState('');
  const action = useAction();
  async function download(): Promise<void> {
    setOutcome('');
    const response = await client.fetch('GET', '/v1/replays', { query: { playerId: 'me' } });
    const file = await response.blob().catch(brokeOff);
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
