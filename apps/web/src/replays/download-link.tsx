import type { ReactNode } from 'react';
import { withBasePath } from '../shell/base-path.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { saveFile } from '../shell/save-file.js';
import { useAction } from '../shell/use-action.js';

interface Props {
  readonly matchId: string;
  /** The replay may need the reader's token, which a plain link cannot send. */
  readonly sealable: boolean;
}

export function DownloadLink({ matchId, sealable }: Props): ReactNode {
  const action = useAction();
  const path = `/v1/matches/${matchId}/replay`;
  const download = `nertz-${matchId}.json`;
  async function save(): Promise<void> {
    saveFile(await (await client.fetch('GET', path)).blob(), download);
  }
  return (
    <>
      <a
        href={withBasePath(path)}
        download={download}
        className="button small"
        onClick={(click) => {
          if (!sealable) return;
          click.preventDefault();
          action.run(save);
        }}
      >
        Download
      </a>
      <Failure of={action} />
    </>
  );
}
