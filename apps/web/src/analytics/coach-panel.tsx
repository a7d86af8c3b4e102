import './coach.css';
import type { Coach } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { tenths } from '../charts/format.js';
import { Empty, Panel, Waiting } from '../charts/panels.js';
import { useBuilt } from '../charts/use-built.js';
import { Failure } from '../shell/failure.js';
import { CoachTrend, PartsList, Standing } from './coach-figures.js';
import { LEAK_NAMES, LeakList } from './leak-list.js';

function Focus({ coach: { focus }, own }: { readonly coach: Coach; readonly own: boolean }): ReactNode {
  return (
    <div className="coach-focus">
      <b>{focus === null ? 'Nothing stands out' : LEAK_NAMES[focus.kind]}</b>
      <p>
        {focus === null
          ? 'No habit clearly costs points in these hands, and neither does speed.'
          : `It costs ${own ? 'you' : 'this player'} ${tenths(focus.cost)} points a hand. ${own ? focus.advice : `The advice: “${focus.advice}”`}`}
      </p>
    </div>
  );
}

function Findings({ playerId, own }: CoachPanelProps): ReactNode {
  const query = useBuilt<Coach>(`/v1/players/${encodeURIComponent(playerId)}/coach`);
  const { report: coach, progress } = query.data ?? {};
  if (query.isError) return <Failure of={query} />;
  if (coach === undefined)
    return (
      <Waiting>
        {progress
          ? `Studied ${progress.handsBuilt} of ${counted(progress.hands, 'hand')}…`
          : 'Looking at the hands…'}
      </Waiting>
    );
  const { parts, margins, tooFew } = coach;
  if (parts === null || margins === null) return <Empty>{tooFew[0]?.message}</Empty>;
  return (
    <>
      <Focus coach={coach} own={own} />
      <div className="two-columns coach-columns">
        <LeakList leaks={coach.leaks} />
        <div className="stack">
          <PartsList hands={coach.hands} parts={parts} margins={margins} />
          <CoachTrend {...coach} />
          <Standing {...coach} />
        </div>
      </div>
    </>
  );
}

interface CoachPanelProps {
  readonly playerId: string;
  readonly own: boolean;
}

/** Another player's coach waits to be asked for, since it sets the server to study twenty hands. */
export function CoachPanel({ playerId, own }: CoachPanelProps): ReactNode {
  const [asked, setAsked] = useState(false);
  const control = own ? (
    <Link href="/drills" className="button primary">
      Drills
    </Link>
  ) : (
    !asked && (
      <button type="button" className="button" onClick={() => setAsked(true)}>
        Ask the coach
      </button>
    )
  );
  return (
    <Panel title={own ? 'What should I work on?' : 'Where the points go'} control={control}>
      {(own || asked) && <Findings playerId={playerId} own={own} />}
    </Panel>
  );
}
