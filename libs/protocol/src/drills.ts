import { DAY_MS, type SeatView, type View } from '@nertz/domain';
import { z } from 'zod';
import { choiceSchema } from './report.js';
import { choiceRequestSchema } from './socket-requests.js';
import { timeSchema } from './text.js';
import { viewSchema } from './view.js';

type Choice = z.infer<typeof choiceSchema>;

const reviewSchema = z
  .object({
    answers: z.int().meta({ description: 'How often you have answered it' }),
    step: z.int().meta({ description: 'Rises with the wait until it is due; 0 after a wrong answer' }),
    dueAt: timeSchema.meta({ description: 'When it comes back' }),
    bestMs: z.int().nullable().meta({ description: 'Your fastest right answer' }),
  })
  .meta({ id: 'DrillReview' });
export type DrillReview = z.infer<typeof reviewSchema>;

const drillSchema = z
  .object({
    id: z.string(),
    view: viewSchema.meta({ description: 'The table before the move. Its players are not named' }),
    seat: z.int().meta({ description: 'Whose move it is' }),
    source: z.enum(['own', 'simulated']),
    due: z.boolean().meta({ description: 'It is new, or its time to come back has come' }),
    review: reviewSchema.nullable().meta({ description: 'Null until you first answer it' }),
  })
  .meta({ id: 'Drill' });
export type Drill = Omit<z.infer<typeof drillSchema>, 'view'> & { readonly view: View };

export const drillsSchema = z
  .object({
    items: z.array(drillSchema).meta({ description: 'Never empty. Those that are due come first' }),
    pending: z.int().meta({
      description: 'Your latest hands that are still to be searched for drills. Ask again for theirs',
    }),
  })
  .meta({ id: 'Drills' });
export interface Drills {
  readonly items: readonly Drill[];
  readonly pending: number;
}

export const drillAnswerSchema = z
  .strictObject({
    move: choiceRequestSchema,
    ms: z.number().min(0).max(DAY_MS).nullish().meta({ description: 'How long you took' }),
  })
  .meta({ id: 'DrillAnswer' });
export type DrillAnswerRequest = z.output<typeof drillAnswerSchema>;

export interface DrillAnswer {
  readonly move: Choice;
  readonly ms?: number;
}

export const drillVerdictSchema = z
  .object({
    right: z.boolean().meta({ description: 'Whether `cost` is within `margin`' }),
    cost: z.number().meta({ description: 'The points of lead that the move gives up against `best`' }),
    margin: z.number().meta({ description: 'The 95% margin of error of `cost`, and at least half a point' }),
    best: choiceSchema,
    sentence: z.string().meta({ description: 'The best move, and how yours compares with it' }),
    played: z
      .object({ move: choiceSchema, cost: z.number(), sentence: z.string() })
      .meta({ description: 'The move that was made in the hand itself' }),
    review: reviewSchema,
  })
  .meta({ id: 'DrillVerdict' });
export type DrillVerdict = z.infer<typeof drillVerdictSchema>;

/** The cards of a view, and nothing that tells who played them. */
export interface DrillPosition extends Pick<View, 'seq' | 'hand' | 'preset' | 'rules' | 'foundations'> {
  readonly seats: readonly Omit<SeatView, 'players'>[];
}

export interface MovePrice {
  readonly move: Choice;
  readonly cost: number;
  readonly margin: number;
}

/** A drill with its answer, as it is stored. Stored ones outlast a release, so a new field must be optional. */
export interface PricedDrill {
  readonly position: DrillPosition;
  readonly seat: number;
  /** One for each legal move, the best first. */
  readonly prices: readonly MovePrice[];
  /** These three are the key moment's. */
  readonly made: Choice;
  readonly better: Choice;
  readonly sentence: string;
}
