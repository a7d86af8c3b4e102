import './match.css';
import { isOver } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { ConnectionBanner } from '../matches/connection-banner.js';
import type { LiveTableProps } from '../matches/live-table.js';
import { WayOut } from '../matches/way-out.js';
import { HowToPlay } from '../shell/how-to-play.js';
import { Icon } from '../shell/icon.js';
import { Logo, useTitle } from '../shell/page.js';
import { prefer, usePreferences } from '../shell/preferences.js';
import { boxStyle } from '../table/geometry.js';
import type { Scene } from '../table/scene.js';
import { Table } from '../table/table.js';
import { OfferChip, OfferDialog } from './end-offer.js';
import { HandResult, Paused } from './hand-result.js';
import { PlayTable } from './input/play-table.js';
import { TableMenu } from './table-menu.js';
import { useCountdown } from './use-countdown.js';
import { useNearMiss } from './use-near-miss.js';
import { useNotice } from './use-notice.js';

/** A match from its first deal on. */
export function TableScreen({ table, snapshot }: LiveTableProps): ReactNode {
  const { view, seat, timing } = snapshot;
  const { sound } = usePreferences();
  const [followed, setFollowed] = useState(0);
  const [dialog, setDialog] = useState<'menu' | 'rules' | 'offer' | 'resign' | 'end' | null>(null);
  const seconds = useCountdown(table, view);
  const notice = useNotice(table);
  const [nearMiss, onLate] = useNearMiss(view.hand);
  const scored = view.result !== null || isOver(view);
  const close = (): void => setDialog(null);
  useTitle(view.title ?? `Hand ${view.hand}`);

  const overlay = ({ lake, rail }: Scene): ReactNode => (
    <>
      {seconds > 0 && (
        <div className="countdown" role="timer" aria-label="Countdown" style={boxStyle(lake)}>
          <b key={seconds}>{seconds}</b>
        </div>
      )}
      <output className="notices" style={boxStyle(rail)}>
        {notice && <span key={notice.seq}>{notice.text}</span>}
      </output>
    </>
  );
  return (
    <div className="table-screen felt">
      <header className="table-bar">
        <Logo />
        <h1 className="clipped">
          {seat === null && !isOver(view) && 'Watching · '}Hand {view.hand} · to {view.rules.targetScore}
        </h1>
        <OfferChip snapshot={snapshot} onOpen={() => setDialog('offer')} />
        {/* A press must not take the focus, or Space would stop turning the stock. */}
        <div role="presentation" onMouseDown={(press) => press.preventDefault()}>
          <button
            type="button"
            className="icon-button"
            aria-label="How to play"
            onClick={() => setDialog('rules')}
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
          <button type="button" className="icon-button" aria-label="Menu" onClick={() => setDialog('menu')}>
            <Icon name="menu" />
          </button>
        </div>
      </header>
      <main>
        {seat === null ? (
          <Table view={view} seat={followed} timing={timing} onSeat={scored ? undefined : setFollowed}>
            {overlay}
          </Table>
        ) : (
          <PlayTable
            table={table}
            snapshot={snapshot}
            seat={seat}
            inPlay={view.status === 'playing' && seconds === 0}
            onLate={onLate}
          >
            {overlay}
          </PlayTable>
        )}
        {scored && <HandResult key={view.hand} table={table} snapshot={snapshot} nearMiss={nearMiss} />}
        {!scored && view.status === 'paused' && <Paused table={table} snapshot={snapshot} />}
        <ConnectionBanner table={table} snapshot={snapshot} />
      </main>
      {dialog === 'menu' && <TableMenu snapshot={snapshot} onAsk={setDialog} onClose={close} />}
      {dialog === 'offer' && <OfferDialog table={table} snapshot={snapshot} onClose={close} />}
      {(dialog === 'resign' || dialog === 'end') && !isOver(view) && (
        <WayOut table={table} snapshot={snapshot} way={dialog} onDone={close} onClose={close} />
      )}
      {dialog === 'rules' && <HowToPlay onClose={close} />}
    </div>
  );
}
