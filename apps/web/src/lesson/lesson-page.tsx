import './lesson.css';
import { PRESETS, type View } from '@nertz/domain';
import { type ReactNode, useCallback, useState, useSyncExternalStore } from 'react';
import { Link } from 'wouter';
import { InboxButton } from '../inbox/inbox-tray.js';
import { useNoRedirect } from '../inbox/round-redirect.js';
import { setup } from '../matches/setup.js';
import { playSolo } from '../matches/solo.js';
import { PlayTable } from '../play/input/play-table.js';
import type { RefusedMove } from '../play/refused-moves.js';
import { Sheet } from '../play/sheet.js';
import { ScoreSheet } from '../results/score-sheet.js';
import { Failure } from '../shell/failure.js';
import { useTitle } from '../shell/page.js';
import { scoringWords } from '../shell/rule-words.js';
import { SHORT } from '../shell/short-match.js';
import { useStored } from '../shell/stored.js';
import { useAction } from '../shell/use-action.js';
import { boxStyle } from '../table/geometry.js';
import { LessonTable } from './lesson-table.js';
import { STEPS } from './steps.js';

function Finish({ view }: { readonly view: View }): ReactNode {
  const dealing = useAction();
  const { short } = useStored(setup);
  const { nertzPileSize, targetScore } = PRESETS.standard;
  return (
    <div className="veil">
      <Sheet final>
        <header>
          <h2>That is a hand of Nertz</h2>
          <p className="muted">{scoringWords(view.rules)}</p>
        </header>
        <ScoreSheet view={{ ...view, rules: PRESETS.standard }} seat={0} />
        <p>
          In a match everyone plays at once, and hands are dealt until somebody has {targetScore} points. The
          Nertz pile has {nertzPileSize} cards.
          {short &&
            ` Your first match is shorter, with ${SHORT.nertzPileSize} cards and ${SHORT.targetScore} points.`}
        </p>
        <footer className="stack">
          <div className="actions">
            <button
              type="button"
              className="button primary"
              disabled={dealing.busy}
              onClick={() => dealing.run(playSolo)}
            >
              Play a match
            </button>
            <Link href="/" className="button">
              First page
            </Link>
          </div>
          <Failure of={dealing} />
        </footer>
      </Sheet>
    </div>
  );
}

/** A first hand with a fixed deal, which shows one thing at a time. */
export function LessonPage(): ReactNode {
  const [table] = useState(() => new LessonTable());
  const snapshot = useSyncExternalStore(table.subscribe, table.snapshot);
  const [nudge, setNudge] = useState<{ step: number; text: string } | null>(null);
  const onRefused = useCallback(
    ({ refusal }: RefusedMove) => setNudge({ step: table.step, text: refusal.message }),
    [table],
  );
  const step = STEPS[table.step];
  useTitle('A guided hand');
  useNoRedirect(step !== undefined);
  return (
    <div className="table-screen felt">
      {step && (
        <header className="lesson-bar">
          <h1>
            {step.title}{' '}
            <small>
              {table.step + 1} of {STEPS.length}
            </small>
          </h1>
          <div className="actions">
            <InboxButton />
            <Link href="/" className="button small">
              Skip
            </Link>
          </div>
          <output>{step.text}</output>
        </header>
      )}
      <main className="lesson-table">
        <PlayTable
          table={table}
          snapshot={snapshot}
          seat={0}
          inPlay={step !== undefined}
          taught={step?.move}
          unaided
          onRefused={onRefused}
        >
          {({ rail }) => (
            <output className="notices" style={boxStyle(rail)}>
              {nudge?.step === table.step && <span>{nudge.text}</span>}
            </output>
          )}
        </PlayTable>
        {step === undefined && <Finish view={snapshot.view} />}
      </main>
    </div>
  );
}
