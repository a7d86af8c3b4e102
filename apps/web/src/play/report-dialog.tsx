import { type ReactNode, useState } from 'react';
import { Waiting } from '../charts/panels.js';
import { useTimeline } from '../replays/use-timeline.js';
import { Viewer } from '../replays/viewer.js';
import { type Moment, momentsIn } from '../reports/moment-list.js';
import { PendingReport, ReportBody, subjectOf, SubjectSelect } from '../reports/report-body.js';
import { useReport } from '../reports/use-report.js';
import { useModal } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { useIdentity } from '../shell/identity.js';
import type { Bookmark } from '../shell/paths.js';
import { useGoBack } from '../shell/use-go-back.js';
import { openStudy, type Study } from './use-study.js';

/** Covers the screen for as long as it is rendered, which is until the browser has gone back a step. */
function FullScreenDialog({
  label,
  goBack,
  children,
}: {
  readonly label: string;
  readonly goBack: () => void;
  readonly children: ReactNode;
}): ReactNode {
  const ref = useModal();
  return (
    <dialog
      ref={ref}
      tabIndex={-1}
      className="study-dialog"
      aria-label={label}
      onClose={(event) => event.target === event.currentTarget && goBack()}
    >
      {children}
    </dialog>
  );
}

interface WatchProps {
  readonly matchId: string;
  readonly start: Bookmark;
  readonly moments: readonly Moment[];
}

function Watch({ matchId, start, moments }: WatchProps): ReactNode {
  const timeline = useTimeline(matchId);
  const goBack = useGoBack();
  const exit = (
    <button type="button" className="button small" aria-label="Back to the report" onClick={goBack}>
      Back
    </button>
  );
  return (
    <FullScreenDialog label="Replay" goBack={goBack}>
      {timeline.data?.frames.length ? (
        <Viewer timeline={timeline.data} start={start} moments={moments} exit={exit} />
      ) : (
        <div className="column page-body">
          {exit}
          {timeline.error === null ? <Waiting>Fetching the replay…</Waiting> : <Failure of={timeline} />}
        </div>
      )}
    </FullScreenDialog>
  );
}

interface ReportDialogProps {
  readonly matchId: string;
  readonly study: Study;
}

/** A hand's report and replay over the table, whose connection stays open beneath. */
export function ReportDialog({ matchId, study: { hand, watched } }: ReportDialogProps): ReactNode {
  const query = useReport(matchId, hand);
  const report = query.data?.report;
  const [chosen, choose] = useState(useIdentity()?.id);
  const goBack = useGoBack();
  const watch = (bookmark: Bookmark): void => openStudy({ hand, watched: bookmark });
  const subject = report && subjectOf(report, chosen);
  return (
    <>
      <FullScreenDialog label={`Report on hand ${hand}`} goBack={goBack}>
        <div className="study-bar">
          <div className="column study-head">
            <button type="button" className="button primary" onClick={goBack}>
              Back to the table
            </button>
            <button
              type="button"
              className="button"
              disabled={!report}
              onClick={() => watch({ seq: report?.hands[0]?.dealtSeq, seat: subject?.seat })}
            >
              Watch the replay
            </button>
          </div>
        </div>
        <div className="column page-body">
          <div className="study-head">
            <div>
              <h1>Report on hand {hand}</h1>
              <p className="muted">You keep your place. This closes when the next hand is dealt.</p>
            </div>
            {report && subject && (
              <div className="study-filters">
                <SubjectSelect report={report} subject={subject} onChange={choose} />
              </div>
            )}
          </div>
          {report && subject ? (
            <ReportBody report={report} subject={subject} onWatch={watch} />
          ) : (
            <PendingReport query={query} />
          )}
        </div>
      </FullScreenDialog>
      {report && watched && <Watch matchId={matchId} start={watched} moments={momentsIn(report)} />}
    </>
  );
}
