import type { ReactNode } from 'react';
import type { Timeline } from './timeline.js';
import { type Playback, SPEEDS } from './use-playback.js';
import { handAway } from './use-viewer-keys.js';

const SHAPES = {
  'Previous hand': 'M6 6v12M18 6l-8 6 8 6z',
  'Step back': 'M15 5l-7 7 7 7',
  Play: 'M8 5l11 7-11 7z',
  Pause: 'M7 5h3v14H7zM14 5h3v14h-3z',
  'Step forward': 'M9 5l7 7-7 7',
  'Next hand': 'M18 6v12M6 6l8 6-8 6z',
} as const;

function Key({
  name,
  main,
  onClick,
}: {
  readonly name: keyof typeof SHAPES;
  readonly main?: boolean;
  readonly onClick: () => void;
}): ReactNode {
  return (
    <button
      type="button"
      className={main ? 'icon-button play-key' : 'icon-button'}
      aria-label={name}
      title={name}
      onClick={onClick}
    >
      <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={SHAPES[name]} />
      </svg>
    </button>
  );
}

interface PlaybackControlsProps {
  readonly timeline: Timeline;
  readonly playback: Playback;
  readonly xray: boolean;
  readonly toggleXray: () => void;
}

export function PlaybackControls({ timeline, playback, xray, toggleXray }: PlaybackControlsProps): ReactNode {
  const { index, playing, speed, setSpeed, toggle, goTo } = playback;
  return (
    <div className="transport">
      <select aria-label="Speed" value={speed} onChange={({ target }) => setSpeed(Number(target.value))}>
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      <div>
        <Key name="Previous hand" onClick={() => goTo(handAway(timeline, index, -1))} />
        <Key name="Step back" onClick={() => goTo(index - 1)} />
        <Key name={playing ? 'Pause' : 'Play'} main onClick={toggle} />
        <Key name="Step forward" onClick={() => goTo(index + 1)} />
        <Key name="Next hand" onClick={() => goTo(handAway(timeline, index, 1))} />
      </div>
      <button type="button" className="xray-key" aria-pressed={xray} onClick={toggleXray}>
        X-ray
      </button>
    </div>
  );
}
