import type { ReactNode } from 'react';
import { counted } from '../cards/card-names.js';
import { day } from '../charts/format.js';
import { Panel } from '../charts/panels.js';
import { PracticeTag } from '../charts/practice-tag.js';
import { SeatNames } from '../charts/seat-names.js';
import { NOT_PROVED } from './finding.js';
import type { SavedReplay, SoundReplay } from './read-replay-file.js';

interface ListProps {
  readonly replays: readonly SavedReplay[];
  readonly onWatch: (replay: SoundReplay) => void;
}

function Row({
  saved,
  number,
  onWatch,
}: { readonly saved: SavedReplay; readonly number: number } & Pick<ListProps, 'onWatch'>): ReactNode {
  const { match } = saved;
  return (
    <li>
      <div>
        <div className="clipped">
          {number}. {match ? <SeatNames seats={match.seats} /> : saved.fileName}
        </div>
        {match && (
          <small>
            <PracticeTag match={match} />{' '}
            {match.title && (
              <>
                <bdi>{match.title}</bdi> ·{' '}
              </>
            )}
            {day(match.createdAt)} · {counted(match.handsPlayed, 'hand')}
          </small>
        )}
        {'sound' in saved ? (
          <small className="gain">{saved.sound.complete ? 'Verified' : 'Unfinished, and right so far'}</small>
        ) : (
          <small className="loss">{saved.reason}</small>
        )}
      </div>
      {'sound' in saved && (
        <button
          type="button"
          className="button small"
          aria-label={`Watch replay ${number}`}
          onClick={() => onWatch(saved)}
        >
          Watch
        </button>
      )}
    </li>
  );
}

/** Several saved replays, each with its verdict, to choose from. */
export function SavedList({ replays, onWatch }: ListProps): ReactNode {
  const passed = replays.filter((saved) => 'sound' in saved).length;
  const tally =
    passed === replays.length ? 'all follow the rules' : `${replays.length - passed} cannot be opened`;
  return (
    <Panel title={`${replays.length} replays: ${tally}`} note={passed > 0 ? NOT_PROVED : undefined}>
      <ol className="saved-replays">
        {replays.map((saved, index) => (
          <Row key={index} saved={saved} number={index + 1} onWatch={onWatch} />
        ))}
      </ol>
    </Panel>
  );
}
