import './lobby.css';
import { BOT_LEVELS, MAX_SEATS, MIN_SEATS, type PlayerView, RULE_RANGES } from '@nertz/domain';
import type { PlaceRequest } from '@nertz/protocol';
import type { ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';
import { capitalised } from '../charts/format.js';
import { Failure } from '../shell/failure.js';
import { Icon } from '../shell/icon.js';
import { asPlayer, client } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';
import { BotMark } from '../table/names.js';
import { pingOf } from '../table/seat-plate.js';
import { type LiveTableProps, useIsHost } from './live-table.js';
import { keep, seatRequest } from './seat-requests.js';

const PILE_SIZES = Array.from({ length: RULE_RANGES.nertzPileSize[1] }, (_, index) => index + 1);

function Standing({ player }: { readonly player: PlayerView }): ReactNode {
  if (player.kind === 'open' || player.bot !== null) return null;
  if (!player.present) return <span className="tag">{player.reserved ? 'Not here yet' : 'Away'}</span>;
  return <span className={player.ready ? 'tag good' : 'tag'}>{player.ready ? 'Ready' : 'Not ready'}</span>;
}

interface PickerProps {
  readonly label: string;
  readonly player: PlayerView;
  readonly onPick: (place: PlaceRequest) => void;
}

function PlacePicker({ label, player, onPick }: PickerProps): ReactNode {
  const pick = (value: string): void => {
    const level = BOT_LEVELS.find((name) => name === value);
    onPick(level === undefined ? { kind: 'open' } : { kind: 'bot', level });
  };
  return (
    <select
      aria-label={label}
      value={player.bot ?? (player.id === null ? 'open' : 'kept')}
      onChange={({ target }) => pick(target.value)}
    >
      {player.id !== null && player.bot === null && <option value="kept">{player.name}</option>}
      <option value="open">Open place</option>
      <optgroup label="House bots">
        {BOT_LEVELS.map((level) => (
          <option key={level} value={level}>
            {capitalised(level)} bot
          </option>
        ))}
      </optgroup>
    </select>
  );
}

/** Who sits where. The host can change it: anything in the lobby, and between hands who holds a place. */
export function SeatList({ table, snapshot }: LiveTableProps): ReactNode {
  const { predicted: view, playerId, timing } = snapshot;
  const { matchId, seats, rules } = view;
  const isHost = useIsHost(view);
  const action = useAction();
  const inLobby = view.status === 'lobby';
  const asSeen = { ifSeq: snapshot.view.seq };
  const set = (seat: number, places: PlaceRequest[], size: number | null): void =>
    action.run(() => client.setSeat(matchId, seat, seatRequest(places, size), asSeen));
  const sit = (seat: number): void =>
    action.run(async () => {
      // In the lobby, resigning only gives the place back.
      if (playerId !== null) await table.send({ type: 'resign' });
      await asPlayer(() => client.takeSeat(matchId, seat));
    });
  return (
    <div className="stack">
      {/* By the second click of a double-click, another seat or button may have moved under the pointer. */}
      <ol className="seats" onClickCapture={(click) => click.detail > 1 && click.stopPropagation()}>
        {seats.map(({ players, nertzPileSize: size }, seat) => {
          const places = players.map(keep);
          const name = `Seat ${seat + 1}`;
          return (
            <li key={seat}>
              <Swatch seat={seat} />
              <div className="places">
                {players.map((player, place) => (
                  <div key={place} className="place">
                    <BotMark player={player} />
                    {isHost && player.id !== view.hostId ? (
                      <PlacePicker
                        label={place === 0 ? name : `${name}, partner`}
                        player={player}
                        onPick={(picked) => set(seat, places.with(place, picked), size)}
                      />
                    ) : (
                      <bdi className={player.name === null ? 'clipped muted' : 'clipped'}>
                        {player.name ?? 'Open place'}
                      </bdi>
                    )}
                    {player.id === view.hostId && <small>host</small>}
                    {player.bot === null && pingOf(timing, player.id) !== null && (
                      <small>{pingOf(timing, player.id)} ms</small>
                    )}
                    <Standing player={player} />
                    {isHost &&
                      inLobby &&
                      player.id !== null &&
                      player.id !== view.hostId &&
                      player.bot === null && (
                        <button
                          type="button"
                          className="icon-button"
                          aria-label={`Remove ${player.name}`}
                          title="Remove this player"
                          onClick={() => set(seat, places.with(place, { kind: 'open' }), size)}
                        >
                          <Icon name="close" />
                        </button>
                      )}
                    {inLobby && player.kind === 'open' && seat !== snapshot.seat && (
                      <button
                        type="button"
                        className="button small"
                        disabled={action.busy}
                        onClick={() => sit(seat)}
                      >
                        Sit here
                      </button>
                    )}
                  </div>
                ))}
                {!isHost && size !== null && <small>{size} cards in the Nertz pile</small>}
              </div>
              {isHost && (
                <div className="seat-tools">
                  <select
                    aria-label={`${name}, handicap`}
                    value={size ?? 0}
                    onChange={({ target }) => set(seat, places, Number(target.value) || null)}
                  >
                    <option value={0}>No handicap</option>
                    {PILE_SIZES.map((count) => (
                      <option key={count} value={count}>
                        Pile of {count}
                        {count === rules.nertzPileSize ? ', as usual' : ''}
                      </option>
                    ))}
                  </select>
                  {inLobby && (
                    <button
                      type="button"
                      onClick={() =>
                        set(
                          seat,
                          places.length > 1 ? places.slice(0, 1) : [...places, { kind: 'open' }],
                          size,
                        )
                      }
                    >
                      {places.length > 1 ? 'No partner' : 'Add partner'}
                    </button>
                  )}
                  {inLobby && seats.length > MIN_SEATS && (
                    <button
                      type="button"
                      aria-label={`Remove seat ${seat + 1}`}
                      onClick={() => action.run(() => client.removeSeat(matchId, seat, asSeen))}
                    >
                      Remove
                    </button>
                  )}
                </div>
              )}
            </li>
          );
        })}
      </ol>
      {isHost && inLobby && seats.length < MAX_SEATS && (
        <div className="actions">
          <button
            type="button"
            className="button small"
            disabled={action.busy}
            onClick={() => set(seats.length, [{ kind: 'open' }], null)}
          >
            <Icon name="plus" /> Add a seat
          </button>
          <button
            type="button"
            className="button small"
            disabled={action.busy}
            onClick={() => set(seats.length, [{ kind: 'bot', level: 'medium' }], null)}
          >
            <Icon name="plus" /> Add a bot
          </button>
        </div>
      )}
      <Failure of={action} />
    </div>
  );
}
