import { type DragEvent, type ReactNode, useState } from 'react';
import { messageOf } from '../shell/failure-words.js';
import { Failure } from '../shell/failure.js';
import { Icon } from '../shell/icon.js';
import { Page } from '../shell/page.js';
import { useAction } from '../shell/use-action.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

interface Opened {
  readonly name: string;
  readonly timeline: Timeline;
  readonly finding: string;
}

async function open(file: File): Promise<Opened> {
  try {
    // The reader brings an encoding detector of 700 KB, so it is fetched only once there is a file.
    const { readReplayFile } = await import('./read-replay-file.js');
    const { replay, finding } = await readReplayFile(file);
    const timeline = new Timeline(replay);
    if (timeline.frames.length === 0) throw new Error('Its match has no hand to show.');
    return { name: file.name, timeline, finding };
  } catch (cause) {
    throw new Error(`${file.name} cannot be opened. ${messageOf(cause)}`, { cause });
  }
}

/** Shows a saved replay, from this server or any other. */
export function FilePage(): ReactNode {
  const [opened, setOpened] = useState<Opened | null>(null);
  const action = useAction();
  const take = (file: File | undefined): void => file && action.run(() => open(file).then(setOpened));
  function drop(event: DragEvent): void {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  }
  if (opened !== null) {
    const exit = (
      <button
        type="button"
        className="icon-button"
        aria-label="Close the file"
        onClick={() => setOpened(null)}
      >
        <Icon name="close" />
      </button>
    );
    return (
      <main>
        <Viewer timeline={opened.timeline} exit={exit}>
          {() => (
            <section className="stack">
              <h2>{opened.name}</h2>
              <p className="finding">{opened.finding}</p>
            </section>
          )}
        </Viewer>
      </main>
    );
  }
  return (
    <Page title="Open a replay">
      <section className="panel message">
        <h1>Open a replay</h1>
        <p className="muted">
          Watch a saved match from any Nertz server. Every deal, move and score is checked first, and the file
          never leaves this device.
        </p>
        <div className="drop-zone" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
          <label className="button primary">
            {action.busy ? 'Checking…' : 'Choose a file'}
            <input
              type="file"
              className="unseen"
              onChange={({ target }) => {
                take(target.files?.[0]);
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
