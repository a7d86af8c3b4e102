import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { day, tenths } from '../charts/format.js';
import { Panel } from '../charts/panels.js';
import { replayPath } from '../shell/paths.js';
import type { Answered } from './drill-screen.js';

function Result({ drill: { source, view, seat }, verdict, ms }: Answered): ReactNode {
  const { right, sentence, played, review } = verdict;
  return (
    <li>
      <span className={right ? 'tag good' : 'tag'}>{right ? 'Right' : 'Missed'}</span>
      <div>
        <p>{sentence}</p>
        <small>
          {tenths(ms / 1000)}&nbsp;s. It comes back {right ? `on ${day(review.dueAt)}` : 'in your next round'}
          .
          {source === 'own' && (
            <>
              {' '}
              In your hand: {played.sentence}{' '}
              <Link href={replayPath(view.matchId, { seq: view.seq, seat })}>See the replay</Link>
            </>
          )}
        </small>
      </div>
    </li>
  );
}

export function RoundResults({ results }: { readonly results: readonly Answered[] }): ReactNode {
  const right = results.filter(({ verdict }) => verdict.right).length;
  const meanMs = results.reduce((sum, { ms }) => sum + ms, 0) / results.length;
  return (
    <Panel title={`${right} of ${results.length} right`} note={`${tenths(meanMs / 1000)} seconds a position`}>
      <ol className="drill-results">
        {results.map((result) => (
          <Result key={result.drill.id} {...result} />
        ))}
      </ol>
    </Panel>
  );
}
