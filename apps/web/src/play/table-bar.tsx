import { isOver, playersOf } from '@nertz/domain';
import type { KeyboardEvent, ReactNode } from 'react';
import { clock } from '../charts/format.js';
import { InboxButton } from '../inbox/inbox-tray.js';
import type { LiveTableProps } from '../matches/live-table.js';
import { useWait } from '../matches/use-wait.js';
import { Icon } from '../shell/icon.js';
import { Logo } from '../shell/page.js';
import { prefer, usePreferences } from '../shell/preferences.js';
import { handWords } from '../shell/rule-words.js';
import { OfferChip } from './end-offer.js';
import { ReactionPicker } from './reactions.js';

const WARN_FROM_MS = 120_000;

function TimeLimit({ table, snapshot: { view } }: LiveTableProps): ReactNode {
  const leftMs = useWait(table, isOver(view) ? Infinity : (view.endsAt ?? Infinity));
  if (leftMs > WARN_FROM_MS) return null;
  return (
    <span className="bar-chip" role="timer" title="A hand that is not finished by then is scored as it lies.">
      Ends in {clock(leftMs)}
    </span>
  );
}

interface Props extends LiveTableProps {
  readonly onOpen: (dialog: 'menu' | 'rules' | 'offer') => void;
}

export function TableBar({ table, snapshot, onOpen }: Props): ReactNode {
  const { view, seat } = snapshot;
  const { sound } = usePreferences();
  const hasCompany = playersOf(view).filter(({ kind }) => kind === 'human').length > 1;
  /** For a player Space means the stock, also when a dialog has just given the focus back to its button. */
  function ignoreSpace(event: KeyboardEvent): void {
    if (event.key === ' ' && seat !== null && !isOver(view)) event.preventDefault();
  }
  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions
    <header className="table-bar" onKeyDown={ignoreSpace} onKeyUp={ignoreSpace}>
      <Logo />
      <h1 className="clipped">
        {seat === null && !isOver(view) && 'Watching · '}
        {handWords(view)}
      </h1>
      <TimeLimit table={table} snapshot={snapshot} />
      <OfferChip snapshot={snapshot} onOpen={() => onOpen('offer')} />
      {/* A press must not take the focus, or Enter would stop calling Nertz. */}
      <div role="presentation" onMouseDown={(press) => press.preventDefault()}>
        <InboxButton />
        {seat !== null && hasCompany && <ReactionPicker table={table} />}
        <button
          type="button"
          className="icon-button"
          aria-label="How to play"
          onClick={() => onOpen('rules')}
        >
          <Icon name="help" />
        </button>
        <button
          type="button"
          className="icon-button"
          aria-label="Mute"
          aria-pressed={!sound}
          onClick={() => prefer({ sound: !sound })}
        >
          <Icon name={sound ? 'sound' : 'muted'} />
        </button>
        <button type="button" className="icon-button" aria-label="Menu" onClick={() => onOpen('menu')}>
          <Icon name="menu" />
        </button>
      </div>
    </header>
  );
}
