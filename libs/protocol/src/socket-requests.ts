import {
  type CardCommand,
  cardOf,
  type Command,
  type Face,
  faceOf,
  isJoker,
  isRefusal,
  type LaidCard,
  parseCard,
  parseFace,
  type Refusal,
  refuse,
  type SentCommand,
} from '@nertz/domain';
import { z } from 'zod';
import { LIMITS } from './limits.js';
import { parse } from './parse.js';
import { REACTIONS } from './reactions.js';

function read<Value>(reader: (text: string) => Value | null, message: string): z.ZodType<Value, string> {
  return z.string().transform((text, context) => {
    const value = reader(text);
    if (value === null) context.addIssue({ code: 'custom', message });
    return value ?? z.NEVER;
  });
}

const matchId = z.string().min(1).max(64).toLowerCase();
const index = z.int().min(0).max(1000);
const card = read(parseCard, 'Must be a card, such as "TH" or "X1"');
const as = read(parseFace, 'Must be a card, such as "5H"').nullish();

export const joinSchema = z
  .strictObject({
    matchId,
    afterSeq: z.int().min(0).nullish().meta({ description: 'Also send the events after this one' }),
    views: z.boolean().nullish().meta({ description: 'Add the view to every `events` message' }),
    watch: z.boolean().nullish().meta({ description: 'Only watch, even with a place at the table' }),
  })
  .meta({ id: 'JoinRequest' });
export type JoinRequest = z.infer<typeof joinSchema>;

export const leaveSchema = z.strictObject({ matchId }).meta({ id: 'LeaveRequest' });
export type LeaveRequest = z.infer<typeof leaveSchema>;

export const reactSchema = z
  .strictObject({ matchId, reaction: z.enum(REACTIONS, `Must be one of ${REACTIONS.join(', ')}`) })
  .meta({ id: 'ReactRequest' });
export type ReactRequest = z.infer<typeof reactSchema>;

/** What `inbox`, `seek` and `unseek` take. */
export const emptySchema = z.strictObject({}).default({});

const envelope = {
  matchId,
  id: z.string().regex(/^[\x20-\x7E]{1,64}$/, 'Must be 1 to 64 printable ASCII characters'),
  hand: index.meta({ description: 'The hand that the client is looking at; 0 in the lobby' }),
  at: z.number().min(0).max(Number.MAX_SAFE_INTEGER).nullish().meta({ description: 'When the player acted' }),
};

const play = { type: z.literal('play'), card, foundation: index.nullish(), as };
const move = { type: z.literal('move'), card, pile: index, under: z.boolean().nullish(), as };

/** A command that plays the cards, apart from any match. */
export const choiceRequestSchema = z
  .discriminatedUnion(
    'type',
    [z.strictObject({ type: z.enum(['turn', 'call']) }), z.strictObject(play), z.strictObject(move)],
    { error: 'Must be a move, whose type is play, move, turn or call' },
  )
  .meta({ id: 'ChoiceRequest' });

export const commandSchema = z
  .discriminatedUnion(
    'type',
    [
      z.strictObject({ ...envelope, type: z.enum(['ready', 'turn', 'call', 'resign', 'unready']) }),
      z.strictObject({ ...envelope, ...play }),
      z.strictObject({ ...envelope, ...move }),
      z.strictObject({ ...envelope, type: z.literal('vote'), reset: z.boolean() }),
      z.strictObject({ ...envelope, type: z.literal('agree'), end: z.boolean() }),
    ],
    { error: 'Must be a command: ready, unready, turn, play, move, vote, call, agree or resign' },
  )
  .meta({ id: 'CommandRequest' });

export type CommandRequest = Command & {
  readonly matchId: string;
  readonly id: string;
  readonly hand: number;
  readonly at?: number;
};

/** Every valid message is far under the limit, so only a refused one needs measuring. */
export function parseMessage<Value extends object>(
  schema: z.ZodType<Value>,
  message: unknown,
): Value | Refusal {
  const parsed = parse(schema, message);
  if (!isRefusal(parsed) || !isTooLarge(message)) return parsed;
  return refuse('invalid', `A message may hold at most ${LIMITS.messageBytes} bytes.`);
}

function isTooLarge(message: unknown): boolean {
  try {
    return new TextEncoder().encode(JSON.stringify(message)).length > LIMITS.messageBytes;
  } catch {
    // Nested too deeply to serialise.
    return true;
  }
}

/** A joker may be named as it lies, `X1:5H`; an `as` beside that declares it anew. */
const declarationOf = (laid: LaidCard, given: Face | null | undefined): Face | undefined =>
  given ?? (isJoker(laid) ? faceOf(laid) : null) ?? undefined;

export function choiceIn(request: z.output<typeof choiceRequestSchema>): CardCommand | { type: 'call' } {
  if (!('card' in request)) return { type: request.type };
  const named = { card: cardOf(request.card), as: declarationOf(request.card, request.as) };
  return request.type === 'play'
    ? { type: 'play', ...named, foundation: request.foundation ?? undefined }
    : { type: 'move', ...named, pile: request.pile, under: request.under ?? undefined };
}

function commandIn(request: z.output<typeof commandSchema>): Command {
  switch (request.type) {
    case 'play':
    case 'move':
      return choiceIn(request);
    case 'vote':
      return { type: 'vote', reset: request.reset };
    case 'agree':
      return { type: 'agree', end: request.end };
    default:
      return { type: request.type };
  }
}

export function parseCommand(message: unknown): (SentCommand & { readonly matchId: string }) | Refusal {
  const request = parseMessage(commandSchema, message);
  if (isRefusal(request)) return request;
  const at = typeof request.at === 'number' ? Math.floor(request.at) : undefined;
  return { matchId: request.matchId, id: request.id, hand: request.hand, at, command: commandIn(request) };
}
