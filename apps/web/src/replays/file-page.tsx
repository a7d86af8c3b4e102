import './file-page.css';
import type { Replay } from '@nertz/protocol';
import { type DragEvent, type ReactNode, useState } from 'react';
import { useHistoryState } from 'wouter/use-browser-location';
import { Failure } from '../shell/failure.js';
import { Icon } from '../shell/icon.js';
import { Page } from '../shell/page.js';
import { useAction } from '../shell/use-action.js';
import { useGoBack } from '../shell/use-go-back.js';
import { Finding } from './finding.js';
import type { SavedReplay, SoundReplay } from './read-replay-file.js';
import { SavedList } from './saved-list.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

interface Opened extends SoundReplay {
  readonly timeline: Timeline;
}

/** The state of the step in the browser's history at which a replay is shown, so that Back closes it. */
const WATCHING = 'watching';

async function checkAll(files: readonly File[], onProgress: (count: number) => void): Promise<SavedReplay[]> {
  // The reader brings an encoding detector of 700 KB, so it is fetched only once there is a file.
  const { readReplayFile } = await import('./read-replay-file.js');
  const replays: SavedReplay[] = [];
  for (const file of files) {
    for await (const saved of readReplayFile(file)) onProgress(replays.push(saved));
  }
  return replays;
}

function Watching({ opened, exitLabel }: { readonly opened: Opened; readonly exitLabel: string }): ReactNode {
  const goBack = useGoBack();
  const exit = (
    <button type="button" className="icon-button" aria-label={exitLabel} onClick={goBack}>
      <Icon name="close" />
    </button>
  );
  return (
    <main>
      <Viewer timeline={opened.timeline} exit={exit}>
        {() => (
          <section className="stack">
            <h2>{opened.fileName}</h2>
            <Finding sound={opened.sound} match={opened.match} />
          </section>
        )}
      </Viewer>
    </main>
  );
}

/** Shows saved replays, from this server or any other. */
export function FilePage(): ReactNode {
  const [listed, setListed] = useState<readonly SavedReplay[] | null>(null);
  const [checked, setChecked] = useState(0);
  const [opened, setOpened] = useState<Opened | null>(null);
  const watching = useHistoryState<unknown>() === WATCHING;
  const action = useAction();
  async function watch(saved: SoundReplay): Promise<void> {
    const timeline = new Timeline(JSON.parse(await saved.json.text()) as Replay);
    if (history.state !== WATCHING) history.pushState(WATCHING, '');
    scrollTo(0, 0);
    setOpened({ ...saved, timeline });
  }
  async function open(files: readonly File[]): Promise<void> {
    setListed(null);
    setOpened(null);
    setChecked(0);
    const replays = await checkAll(files, setChecked);
    const [only] = replays;
    if (only === undefined || replays.length > 1) setListed(replays);
    else if ('sound' in only) await watch(only);
    else throw new Error(`${only.fileName} cannot be opened. ${only.reason}`);
  }
  function take(given: FileList | null): void {
    const files = [...(given ?? [])];
    if (files.length > 0 && !action.busy) action.run(() => open(files));
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    take(event.dataTransfer.files);
  }
  if (watching && opened !== null) {
    const exitLabel = listed === null ? 'Close the file' : 'Back to the list';
    return <Watching opened={opened} exitLabel={exitLabel} />;
  }
  const progress = checked > 1 ? `Checking… ${checked} done` : 'Checking…';
  return (
    <Page title="Open a replay">
      {listed !== null && <SavedList replays={listed} onWatch={(saved) => action.run(() => watch(saved))} />}
      <section className="panel message">
        <h1>Open a replay</h1>
        <p className="muted">
          Watch saved matches from any Nertz server. Every deal, move and score is checked first, and the file
          never leaves this device.
        </p>
        <div className="drop-zone" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
          <label className="button primary">
            {action.busy ? progress : 'Choose a file'}
            <input
              type="file"
              multiple
              className="unseen"
              onChange={({ target }) => {
                take(target.files);
                // The same file, once mended, can then be chosen again.
                target.value = '';
              }}
            />
          </label>
          <small>or drop it here: JSON or NDJSON, gzipped or not</small>
        </div>
        <Failure of={action} />
      </section>
    </Page>
  );
}
