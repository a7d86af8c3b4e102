import type { TableSnapshot } from '@nertz/client';
import {
  type Command,
  createMatch,
  decide,
  type Input,
  isRefusal,
  itemAt,
  playersOf,
  refuse,
  type State,
} from '@nertz/domain';
import type { CommandAck } from '@nertz/protocol';
import { localSnapshot } from './local-snapshot.js';
import { DEAL, type Step, STEPS } from './steps.js';

const LEARNER = 'learner';
const NOT_YET = refuse('does_not_fit', 'That can wait. Make the move that is lit.');

function isTaught({ move, anySpace }: Step, command: Command): boolean {
  if (move.type !== command.type) return false;
  if ('card' in move && 'card' in command && move.card !== command.card) return false;
  return anySpace === true || !('pile' in move && 'pile' in command) || move.pile === command.pile;
}

/** The guided hand, judged by the real rules but kept in the page: it needs no account, and goes on no record. */
export class LessonTable {
  /** Past the last step once the hand is over. */
  step = 0;
  private state: State;
  private shown: TableSnapshot | null = null;
  private readonly listeners = new Set<() => void>();

  constructor() {
    const match = createMatch(
      {
        matchId: 'lesson',
        hostId: LEARNER,
        seed: 'lesson',
        seeded: true,
        deal: DEAL,
        rules: { nertzPileSize: itemAt(DEAL, 0).nertz.length, maxHands: 1, countdownMs: 0 },
        seats: [
          { places: [{ kind: 'player', account: { id: LEARNER, name: 'You', kind: 'human' } }] },
          { places: [{ kind: 'bot', level: 'easy' }] },
        ],
      },
      this.now(),
    );
    if (isRefusal(match)) throw new Error(match.message);
    this.state = match.state;
    this.apply({ type: 'arrive', playerId: LEARNER });
    this.apply({ type: 'host', by: LEARNER, control: { type: 'start' } });
  }

  readonly snapshot = (): TableSnapshot => (this.shown ??= localSnapshot(this.state.view, 0));

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Nothing here is a race, so no event needs to be heard. */
  on(): () => void {
    return () => {};
  }

  /** Time stands still, so no timer of the rules ever runs out. */
  now(): number {
    return 0;
  }

  send(command: Command): Promise<CommandAck> {
    const step = STEPS[this.step];
    if (step === undefined || !isTaught(step, command)) return Promise.resolve(NOT_YET);
    this.command(LEARNER, command);
    const card = STEPS[++this.step]?.rivalPlays;
    if (card !== undefined)
      this.command(itemAt(playersOf(this.state.view), 1).id ?? '', { type: 'play', card });
    for (const listener of this.listeners) listener();
    return Promise.resolve({ ok: true, seq: this.state.view.seq });
  }

  private command(playerId: string, command: Command): void {
    const timing = { receivedAt: this.now(), claimedAt: null, rttMs: null, allowanceMs: 0 };
    const commandId = String(this.state.view.seq);
    this.apply({ type: 'command', playerId, standIn: false, commandId, hand: 1, command, ...timing });
  }

  private apply(input: Input): void {
    const { state, refusal } = decide(this.state, input, { at: this.now(), actedAt: this.now() });
    if (refusal !== undefined) throw new Error(`The guided hand broke the rules: ${refusal.message}`);
    this.state = state;
    this.shown = null;
  }
}
