import '../lesson/lesson.css';
import './drills.css';
import { type Command, DAY_MS } from '@nertz/domain';
import type { Drill, DrillAnswer, DrillVerdict } from '@nertz/protocol';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { clock, tenths } from '../charts/format.js';
import { InboxButton } from '../inbox/inbox-tray.js';
import { localSnapshot } from '../lesson/local-snapshot.js';
import { Pointer } from '../play/input/guides.js';
import { PlayTable } from '../play/input/play-table.js';
import type { PlayableTable } from '../play/input/use-player-actions.js';
import { messageOf } from '../shell/failure-words.js';
import { client } from '../shell/identity.js';
import { useTitle } from '../shell/page.js';
import { useAction } from '../shell/use-action.js';

export interface Answered {
  readonly drill: Drill;
  readonly verdict: DrillVerdict;
  readonly ms: number;
}

const isMove = (command: Command): command is DrillAnswer['move'] =>
  ['play', 'move', 'turn', 'call'].includes(command.type);
const ignore = (): void => {};
const focus = (button: HTMLButtonElement | null): void => button?.focus();

function Stopwatch({ since }: { readonly since: number }): ReactNode {
  const [now, setNow] = useState(since);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  return <span role="timer">{clock(now - since)}</span>;
}

interface DrillScreenProps {
  readonly drill: Drill;
  /** Such as "2 of 10". */
  readonly place: string;
  readonly answered: Answered | undefined;
  readonly onAnswered: (answered: Answered) => void;
  readonly onNext: () => void;
  readonly onStop: () => void;
}

/** One position on the real table. The first move is the answer, and the cards stay as they lie to show the best one. */
export function DrillScreen({
  drill,
  place,
  answered,
  onAnswered,
  onNext,
  onStop,
}: DrillScreenProps): ReactNode {
  const [since] = useState(() => performance.now());
  const { run, busy, error } = useAction();
  const table = useMemo((): PlayableTable => {
    const snapshot = localSnapshot(drill.view, drill.seat);
    // Two keys may be pressed before the page is drawn again.
    let sending = false;
    async function answer(move: DrillAnswer['move']): Promise<void> {
      const ms = Math.min(Math.round(performance.now() - since), DAY_MS);
      sending = true;
      const verdict = await client.answerDrill(drill.id, { move, ms }).finally(() => (sending = false));
      onAnswered({ drill, verdict, ms });
    }
    return {
      snapshot: () => snapshot,
      on: () => ignore,
      now: () => 0,
      send(command) {
        if (isMove(command) && !sending) run(() => answer(command));
        return Promise.resolve({ ok: true, seq: drill.view.seq });
      },
    };
  }, [drill, since, run, onAnswered]);
  useTitle('Drills');
  const verdict = answered?.verdict;
  const task = drill.source === 'own' ? 'This is from a hand of yours.' : 'This is from a simulated hand.';
  return (
    <div className="table-screen felt">
      <header
        className={`lesson-bar drill-bar ${verdict === undefined ? '' : verdict.right ? 'right' : 'wrong'}`}
      >
        <h1>
          {verdict === undefined ? 'Your move' : verdict.right ? 'Right' : 'Missed'}{' '}
          <small>
            {place} · {answered ? `${tenths(answered.ms / 1000)}\u00a0s` : <Stopwatch since={since} />}
          </small>
        </h1>
        <div className="actions">
          {verdict === undefined && <InboxButton />}
          <button type="button" className="button small" onClick={onStop}>
            Stop
          </button>
          {verdict && (
            <button ref={focus} type="button" className="button small primary" onClick={onNext}>
              Next
            </button>
          )}
        </div>
        <output>
          {verdict?.sentence ??
            (error === null
              ? `${task} Make the best move, as fast as you can.`
              : `${messageOf(error)} Make your move again.`)}
        </output>
      </header>
      <main className="lesson-table">
        <PlayTable
          table={table}
          snapshot={table.snapshot()}
          seat={drill.seat}
          inPlay={verdict === undefined && !busy}
          unaided
          onRefused={ignore}
        >
          {(scene) => verdict && <Pointer scene={scene} command={verdict.best} />}
        </PlayTable>
      </main>
    </div>
  );
}
