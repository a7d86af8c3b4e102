import type { Drill, Drills } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useCallback, useState } from 'react';
import { Link } from 'wouter';
import { counted } from '../cards/card-names.js';
import { day } from '../charts/format.js';
import { Failure } from '../shell/failure.js';
import { asPlayer, client } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { type Answered, DrillScreen } from './drill-screen.js';
import { RoundResults } from './round-results.js';

const POLL_MS = 2000;

function contents(due: readonly Drill[]): string {
  const fresh = (from: Drill['source']): number =>
    due.filter(({ review, source }) => review === null && source === from).length;
  const groups = [
    [due.filter(({ review }) => review !== null).length, 'to try again'],
    [fresh('own'), 'from your own hands'],
    [fresh('simulated'), 'from simulated hands'],
  ] as const;
  const words = groups.filter(([count]) => count > 0).map(([count, what]) => `${count} ${what}`);
  return `The next round has ${new Intl.ListFormat('en-GB').format(words)}.`;
}

function Offer({
  items,
  pending,
  onStart,
}: Drills & { readonly onStart: (round: readonly Drill[]) => void }): ReactNode {
  const due = items.filter((drill) => drill.due);
  return (
    <>
      <p>
        {due.length > 0
          ? contents(due)
          : `Nothing is due until ${day(items[0]?.review?.dueAt ?? NaN)}. Play a hand for new ones, or practise early.`}
      </p>
      {pending > 0 && (
        <output className="muted">Still looking through {counted(pending, 'hand')} of yours…</output>
      )}
      <div className="actions">
        <button
          type="button"
          className="button primary"
          onClick={() => onStart(due.length > 0 ? due : items)}
        >
          Start
        </button>
        <Link href="/players/me" className="button">
          Your coach
        </Link>
      </div>
    </>
  );
}

/** It is mounted anew after each round, and so asks again what is due. */
function NextRound({ onStart }: { readonly onStart: (round: readonly Drill[]) => void }): ReactNode {
  const query = useQuery({
    queryKey: ['drills'],
    queryFn: () => asPlayer(() => client.getDrills()),
    refetchInterval: ({ state }) => state.status === 'success' && state.data?.pending !== 0 && POLL_MS,
  });
  return (
    <section className="panel stack">
      <h1>Drills</h1>
      <p className="muted">
        Each drill is a position in which a miss cost points. Find the best move against the clock, and see
        what yours was worth. One that you miss comes back.
      </p>
      {query.data && <Offer {...query.data} onStart={onStart} />}
      {query.isPending ? <output className="muted">Finding your drills…</output> : <Failure of={query} />}
    </section>
  );
}

export function DrillsPage(): ReactNode {
  const [round, setRound] = useState<readonly Drill[]>([]);
  const [index, setIndex] = useState(0);
  const [results, setResults] = useState<readonly Answered[]>([]);
  const onAnswered = useCallback((answered: Answered) => setResults((before) => [...before, answered]), []);
  const drill = round[index];
  if (drill !== undefined) {
    return (
      <DrillScreen
        key={drill.id}
        drill={drill}
        place={`${index + 1} of ${round.length}`}
        answered={results.find((result) => result.drill === drill)}
        onAnswered={onAnswered}
        onNext={() => setIndex(index + 1)}
        onStop={() => setRound([])}
      />
    );
  }
  const start = (drills: readonly Drill[]): void => {
    setRound(drills);
    setIndex(0);
    setResults([]);
  };
  return (
    <Page title="Drills">
      <NextRound onStart={start} />
      {results.length > 0 && <RoundResults results={results} />}
    </Page>
  );
}
