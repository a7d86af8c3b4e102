import './play.css';
import type { TableSnapshot } from '@nertz/client';
import { type Card, cardOf, type Command, itemAt, placeOf, playersOf, type SeatView } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { usePreferences } from '../../shell/preferences.js';
import type { Scene } from '../../table/scene.js';
import { spriteId } from '../../table/sprites.js';
import { Table } from '../../table/table.js';
import type { RefusedMove } from '../refused-moves.js';
import { DropGuides, Hint, KeyCaps, Pointer } from './guides.js';
import { JokerDialog } from './joker-dialog.js';
import { PileButtons } from './pile-buttons.js';
import type { HeldCard } from './use-drag.js';
import { useKeys } from './use-keys.js';
import { type PlayableTable, type PlayerActions, usePlayerActions } from './use-player-actions.js';

/** The card with everything on it; nothing once a partner has moved it away. */
function runFrom({ nertz, waste, work }: SeatView, card: Card): Card[] {
  if (card === nertz.top || card === waste.top) return [card];
  const pile = work.map((cards) => cards.map(cardOf)).find((cards) => cards.includes(card));
  return pile?.slice(pile.indexOf(card)) ?? [];
}

interface ControlsProps {
  readonly scene: Scene;
  readonly actions: PlayerActions;
  readonly heldCard: HeldCard | null;
  readonly setHeldCard: (heldCard: HeldCard | null) => void;
  readonly vote: () => void;
  readonly taught: Command | undefined;
  readonly unaided: boolean;
}

function Controls({ vote, taught, unaided, ...props }: ControlsProps): ReactNode {
  const { scene, actions, heldCard, setHeldCard } = props;
  const { hints } = usePreferences();
  const { rail, view, seat } = scene;
  useKeys({
    actions,
    vote,
    held: heldCard?.origin === null ? heldCard.card : null,
    hold: (card) => setHeldCard(card && { card, origin: null, x: 0, y: -10 }),
  });
  return (
    <>
      <PileButtons {...props} />
      {heldCard && <DropGuides scene={scene} heldCard={heldCard} />}
      {!heldCard &&
        (taught ? <Pointer scene={scene} command={taught} /> : hints && !unaided && <Hint scene={scene} />)}
      {itemAt(view.seats, seat).nertz.count === 0 && (
        <button
          type="button"
          className="nertz-button"
          style={{
            left: rail.x + rail.width / 2,
            top: Math.max(0, rail.y - 14),
            width: Math.min(300, rail.width - 224),
            height: rail.y > 0 ? 58 : 44,
          }}
          onClick={() => actions.send({ type: 'call' })}
        >
          Nertz!
        </button>
      )}
    </>
  );
}

interface PlayTableProps {
  readonly table: PlayableTable;
  readonly snapshot: TableSnapshot;
  readonly seat: number;
  /** The countdown is over, the hand is not, and a move can reach the server. */
  readonly inPlay: boolean;
  /** The move that a lesson points to. */
  readonly taught?: Command;
  /** There are no hints and no vote, as in a lesson or a drill. */
  readonly unaided?: boolean;
  readonly onRefused: (move: RefusedMove) => void;
  readonly children?: (scene: Scene) => ReactNode;
}

/** The table with a player's hands on it. It shows the predicted view, so a move never waits for the server. */
export function PlayTable(props: PlayTableProps): ReactNode {
  const { table, snapshot, seat, inPlay, taught, unaided = false, onRefused, children } = props;
  const { predicted: view, pending, playerId, timing } = snapshot;
  const { actions, choices, dismissChoices } = usePlayerActions(table, seat, onRefused);
  const [heldCard, setHeldCard] = useState<HeldCard | null>(null);
  if (!inPlay && heldCard !== null) setHeldCard(null);
  if (!inPlay && choices.length > 0) dismissChoices();

  const voted = placeOf(view, playerId ?? '')?.player.vote ?? false;
  const vote = (): void => actions.send({ type: 'vote', reset: !voted });
  const players = playersOf(view);
  const votes = players.filter((player) => player.vote).length;
  const ids = heldCard
    ? runFrom(itemAt(view.seats, seat), heldCard.card).map((card) => spriteId(seat, card))
    : [];
  const stuckButton = (
    <button
      type="button"
      className={!voted && votes === players.length - 1 ? 'stuck-button awaited' : 'stuck-button'}
      title="When everyone is stuck, every stock is reset"
      aria-pressed={voted}
      disabled={!inPlay}
      onMouseDown={(press) => press.preventDefault()}
      onClick={vote}
    >
      I’m stuck {votes > 0 && `${votes}/${players.length}`}
    </button>
  );
  return (
    <>
      <Table
        view={view}
        seat={seat}
        timing={timing}
        lift={heldCard && { ids, x: heldCard.x, y: heldCard.y }}
        turning={pending.at(-1)?.command.type === 'turn'}
        rail={!unaided && stuckButton}
      >
        {(scene) => (
          <>
            <KeyCaps scene={scene} />
            {inPlay && (
              <Controls
                scene={scene}
                actions={actions}
                heldCard={heldCard}
                setHeldCard={setHeldCard}
                vote={vote}
                taught={taught}
                unaided={unaided}
              />
            )}
            {children?.(scene)}
          </>
        )}
      </Table>
      {choices.length > 0 && (
        <JokerDialog
          choices={choices}
          work={itemAt(view.seats, seat).work}
          onChoose={actions.send}
          onClose={dismissChoices}
        />
      )}
    </>
  );
}
