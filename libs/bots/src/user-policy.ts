import { isRefusal, itemAt, judgeMove, legalMoves, parseFace } from '@nertz/domain';
import type { Choice, Policy, Situation, Strategy } from './strategy.js';

/** A user's strategy threw, or asked for something that it cannot have. */
export class StrategyError extends Error {
  override readonly name = 'StrategyError';
}

const isFace = (value: unknown): boolean => typeof value === 'string' && parseFace(value) === value;
const isIndex = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

function shapeFault(answer: unknown): string | null {
  if (answer instanceof Promise) {
    answer.catch(() => undefined);
    return 'A strategy must answer at once, so it cannot be async.';
  }
  const { type, card, pile, as, under, foundation }: Record<string, unknown> = Object(answer);
  if (type === 'turn' || type === 'call') return null;
  if (type !== 'play' && type !== 'move') return 'Return null, or a play, move, turn or call command.';
  if (!isFace(card) && card !== 'X1' && card !== 'X2') return '"card" must be a card, such as "TH" or "X1".';
  if (as !== undefined && !isFace(as)) return '"as" must be a card, such as "TH".';
  if (under !== undefined && typeof under !== 'boolean') return '"under" must be true or false.';
  if (foundation !== undefined && !isIndex(foundation)) return '"foundation" must be a whole number, from 0.';
  return type === 'move' && !Number.isInteger(pile) ? '"pile" must be a whole number.' : null;
}

function ruleFault(choice: Choice, { view, seat }: Situation): string | null {
  if (choice.type === 'turn') return null;
  if (choice.type === 'call') {
    return itemAt(view.seats, seat).nertz.count === 0 ? null : 'The Nertz pile is not empty.';
  }
  const move = judgeMove(view, seat, choice);
  return isRefusal(move) ? move.message : null;
}

/** A strategy may leave notes, such as a score, on its answer. A server refuses keys that it does not know. */
function withoutExtras(choice: Choice): Choice {
  switch (choice.type) {
    case 'play':
      return { type: 'play', card: choice.card, foundation: choice.foundation, as: choice.as };
    case 'move':
      return { type: 'move', card: choice.card, pile: choice.pile, under: choice.under, as: choice.as };
    default:
      return { type: choice.type };
  }
}

/** The choice that a user's answer stands for, or what is wrong with it. */
export function checkAnswer(
  answer: unknown,
  situation: Situation,
): { readonly choice: Choice | null } | { readonly fault: string } {
  if (answer === null || answer === undefined) return { choice: null };
  const fault = shapeFault(answer) ?? ruleFault(answer as Choice, situation);
  return fault === null ? { choice: withoutExtras(answer as Choice) } : { fault };
}

function describe(answer: unknown): string {
  if (answer instanceof Promise) return 'a promise';
  try {
    return JSON.stringify(answer)?.slice(0, 200) ?? `a ${typeof answer}`;
  } catch {
    return 'a value that is not JSON';
  }
}

/** The line that threw, from the error's stack. */
const siteOf = (cause: unknown): string =>
  (cause instanceof Error && /\n +at .*/.exec(cause.stack ?? '')?.[0]) || '';

/** Views are shared with the table, so a strategy that sorts or pops a pile must fail instead of changing it. */
function freeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(freeze);
  }
  return value;
}

export function userPolicy(strategy: Strategy): Policy {
  let hand = 0;
  let memory: Record<string, unknown> = {};
  return (situation) => {
    const { view, seat } = situation;
    if (view.hand !== hand) [hand, memory] = [view.hand, {}];
    const where = `in hand ${hand}, at seat ${seat}`;
    let answer: unknown;
    try {
      const knownStocks = situation.knownStocks.map((stock) => [...stock]);
      answer = strategy({ ...situation, knownStocks, legalMoves: legalMoves(freeze(view), seat), memory });
    } catch (cause) {
      throw new StrategyError(`The strategy threw ${where}: ${String(cause)}${siteOf(cause)}`, { cause });
    }
    const checked = checkAnswer(answer, situation);
    if ('choice' in checked) return checked.choice;
    throw new StrategyError(`The strategy returned ${describe(answer)} ${where}. ${checked.fault}`);
  };
}
