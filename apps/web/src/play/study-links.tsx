import { dailyDateOf, isOver, type View } from '@nertz/domain';
import { lazy, type ReactNode, Suspense } from 'react';
import { createPortal } from 'react-dom';
import { Link } from 'wouter';
import { replayPath, reportPath } from '../shell/paths.js';
import { openStudy, useStudy } from './use-study.js';

const ReportDialog = lazy(async () => ({ default: (await import('./report-dialog.js')).ReportDialog }));

/** The ways from a score sheet to study. Between hands they must not lead away from the table. */
export function StudyLinks({ view }: { readonly view: View }): ReactNode {
  const { matchId, hand, result } = view;
  const study = useStudy();
  if (isOver(view)) {
    return (
      <>
        {(result !== null || hand > 1) && (
          <Link href={reportPath(matchId)} className="button">
            Report
          </Link>
        )}
        <Link href={replayPath(matchId)} className="button">
          Replay
        </Link>
      </>
    );
  }
  // A daily deal is sealed until its last hand is played.
  if (dailyDateOf(view) !== null) return null;
  return (
    <>
      <button type="button" className="button" onClick={() => openStudy({ hand })}>
        Report
      </button>
      {study?.hand === hand &&
        createPortal(
          <Suspense>
            <ReportDialog matchId={matchId} study={study} />
          </Suspense>,
          document.body,
        )}
    </>
  );
}
