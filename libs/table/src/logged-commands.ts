import { type Command, raceLost, type SentCommand } from '@nertz/domain';
import type { CommandAck } from '@nertz/protocol';

/** The words of one slot. `ANSWER` is an event's `seq`, or below zero the margin of a lost race, or 0 in a free slot. */
const [ID_LOW, ID_HIGH, COMMAND, DECLARED, ANSWER, WORDS] = [0, 1, 2, 3, 4, 5];
const FIRST_SLOTS = 64;
const FULLEST = 0.8;

/** Unknown to clients, who could otherwise choose ids that all fall in one slot. */
const [LOW_SEED, HIGH_SEED] = crypto.getRandomValues(new Int32Array(2));

function hashOf(text: string, seed = 0): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** All that `isSameCommand` compares, but for a joker's declaration. */
function gistOf(hand: number, command: Command): number {
  switch (command.type) {
    case 'play':
      return hashOf(`${hand} play ${command.card} ${command.foundation}`);
    case 'move':
      return hashOf(`${hand} move ${command.card} ${command.pile} ${command.under === true}`);
    case 'vote':
      return hashOf(`${hand} vote ${command.reset}`);
    case 'agree':
      return hashOf(`${hand} agree ${command.end}`);
    default:
      return hashOf(`${hand} ${command.type}`);
  }
}

const declaredOf = (command: Command): number => hashOf(('as' in command && command.as) || '');

/**
 * One player's commands that are in the log, as a table of hashes. Kept as objects, they would take six times the room
 * and be most of a gateway's memory.
 */
export class LoggedCommands {
  private words = new Int32Array(FIRST_SLOTS * WORDS);
  private count = 0;

  /** @param answer The `seq` of the command's event, or the margin by which it lost a race. */
  add({ id, hand, command }: SentCommand, answer: { seq: number } | { marginMs: number }): void {
    if (++this.count * WORDS > FULLEST * this.words.length) this.grow();
    const packed = 'marginMs' in answer ? -1 - answer.marginMs : answer.seq;
    this.put([
      hashOf(id, LOW_SEED),
      hashOf(id, HIGH_SEED),
      gistOf(hand, command),
      declaredOf(command),
      packed,
    ]);
  }

  /** The answer that this command had, `reused` if its id was another's, or undefined if the id is new. */
  find({ id, hand, command }: SentCommand): CommandAck | 'reused' | undefined {
    const { words } = this;
    const at = this.slotOf(hashOf(id, LOW_SEED), hashOf(id, HIGH_SEED));
    const answer = words[at + ANSWER] ?? 0;
    if (answer === 0) return undefined;
    const mayOmit = command.type === 'move' && command.as === undefined;
    if (words[at + COMMAND] !== gistOf(hand, command)) return 'reused';
    if (words[at + DECLARED] !== declaredOf(command) && !mayOmit) return 'reused';
    return answer > 0 ? { ok: true, seq: answer } : raceLost(-1 - answer);
  }

  /** Where the id is, or else the free slot for it. */
  private slotOf(low = 0, high = 0): number {
    const { words } = this;
    for (let at = ((low >>> 0) % (words.length / WORDS)) * WORDS; ; at = (at + WORDS) % words.length) {
      if (words[at + ANSWER] === 0 || (words[at + ID_LOW] === low && words[at + ID_HIGH] === high)) return at;
    }
  }

  private put(slot: ArrayLike<number>): void {
    const at = this.slotOf(slot[ID_LOW], slot[ID_HIGH]);
    if (this.words[at + ANSWER] === 0) this.words.set(slot, at);
  }

  private grow(): void {
    const old = this.words;
    this.words = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += WORDS)
      if (old[at + ANSWER] !== 0) this.put(old.subarray(at, at + WORDS));
  }
}
