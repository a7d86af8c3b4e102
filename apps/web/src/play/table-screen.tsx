import './match.css';
import { isOver } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { ConnectionBanner } from '../matches/connection-banner.js';
import type { LiveTableProps } from '../matches/live-table.js';
import { useLink } from '../matches/use-link.js';
import { WayOut } from '../matches/way-out.js';
import { useTitle } from '../shell/page.js';
import { useWakeLock } from '../shell/use-wake-lock.js';
import { boxStyle } from '../table/geometry.js';
import type { Scene } from '../table/scene.js';
import { Table } from '../table/table.js';
import { OfferDialog } from './end-offer.js';
import { HandResult, Paused } from './hand-result.js';
import { PlayTable } from './input/play-table.js';
import { TableBar } from './table-bar.js';
import { TableHelp } from './table-help.js';
import { TableMenu } from './table-menu.js';
import { useCountdown } from './use-countdown.js';
import { useNotice } from './use-notice.js';
import { useRefusals } from './use-refusals.js';

/** A match from its first deal on. */
export function TableScreen({ table, snapshot }: LiveTableProps): ReactNode {
  const { view, seat, timing } = snapshot;
  const [followed, setFollowed] = useState(0);
  const [dialog, setDialog] = useState<'menu' | 'rules' | 'offer' | 'resign' | 'end' | null>(null);
  const seconds = useCountdown(table, view);
  const notice = useNotice(table);
  const { nearMiss, takenBack, onRefused, dismiss } = useRefusals(view.hand);
  const { takesMoves } = useLink(snapshot);
  const scored = view.result !== null || isOver(view);
  const covered = scored || view.status === 'paused';
  const [hasPlayed, setHasPlayed] = useState(false);
  if (!hasPlayed && !scored && seat !== null) setHasPlayed(true);
  const close = (): void => setDialog(null);
  useTitle(view.title ?? `Hand ${view.hand}`);
  useWakeLock(view.status === 'playing');

  const overlay = ({ lake, rail }: Scene): ReactNode => (
    <>
      {seconds > 0 && (
        <div className="countdown" role="timer" aria-label="Countdown" style={boxStyle(lake)}>
          <b key={seconds}>{seconds}</b>
        </div>
      )}
      <output className="notices" style={boxStyle(rail)}>
        {notice && !covered && <span key={notice.key}>{notice.text}</span>}
      </output>
    </>
  );
  return (
    <div className={takesMoves ? 'table-screen felt' : 'table-screen felt out-of-touch'}>
      <TableBar table={table} snapshot={snapshot} onOpen={setDialog} />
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
            inPlay={view.status === 'playing' && seconds === 0 && takesMoves}
            onRefused={onRefused}
          >
            {overlay}
          </PlayTable>
        )}
        {scored && (
          <HandResult
            key={view.hand}
            table={table}
            snapshot={snapshot}
            nearMiss={nearMiss}
            cameLate={!hasPlayed}
          />
        )}
        {!scored && view.status === 'paused' && <Paused table={table} snapshot={snapshot} />}
        <ConnectionBanner table={table} snapshot={snapshot} />
        {covered && notice?.isReaction && <output className="banner">{notice.text}</output>}
        {takenBack !== null && (
          <div className="banner" role="alert">
            {takenBack}
            <button
              type="button"
              className="button small"
              onMouseDown={(press) => press.preventDefault()}
              onClick={dismiss}
            >
              OK
            </button>
          </div>
        )}
      </main>
      {dialog === 'menu' && <TableMenu snapshot={snapshot} onAsk={setDialog} onClose={close} />}
      {dialog === 'offer' && <OfferDialog table={table} snapshot={snapshot} onClose={close} />}
      {(dialog === 'resign' || dialog === 'end') && !isOver(view) && (
        <WayOut table={table} snapshot={snapshot} way={dialog} onDone={close} onClose={close} />
      )}
      {dialog === 'rules' && <TableHelp snapshot={snapshot} onClose={close} />}
    </div>
  );
}
