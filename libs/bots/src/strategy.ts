import type { CardCommand, Command, View } from '@nertz/domain';
import type { Random } from './random.js';
import type { KnownStock } from './stock-memory.js';

/** What a strategy may ask for. Voting and readiness are done for it. */
export type Choice = CardCommand | { readonly type: 'call' };

/** All that a bot knows when it is time to act. None of it is secret. */
export interface Situation {
  /** The public view, less any rival's card that landed too recently to have been noticed. */
  readonly view: View;
  readonly seat: number;
  /** Each seat's waste and stock in turning order, as far as they have shown. The first `waste.count` are the waste. */
  readonly knownStocks: readonly KnownStock[];
  /** A whole pass through the stock has gone by since the seat last made progress. */
  readonly stalled: boolean;
  /** Seeded, so that a simulation can be repeated. */
  readonly random: Random;
}

/** One bot's judgement. Null means nothing worth doing: the bot turns its stock, and in time votes and rests. */
export type Policy = (situation: Situation) => Choice | null;

/** A policy that takes its time, while the table plays on. */
export type AsyncPolicy = (situation: Situation) => Promise<Choice | null>;

export interface StrategyInput extends Situation {
  /** Every call, play, move and turn that the cards allow, in that order. */
  readonly legalMoves: readonly Command[];
  /** The strategy's own notes: one object for each bot, empty at each deal. */
  readonly memory: Record<string, unknown>;
}

/** A user's own judgement, which is checked before it is trusted. */
export type Strategy = (input: StrategyInput) => Command | null | undefined;
