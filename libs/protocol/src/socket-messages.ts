import { type LiveEvent, type Refusal, REFUSAL_CODES, type View } from '@nertz/domain';
import { z } from 'zod';
import { liveEventSchema } from './events.js';
import {
  type InboxAck,
  type InboxMessage,
  inboxSchema,
  type PairedMessage,
  pairedSchema,
  type SeekAck,
} from './inbox.js';
import { REACTIONS } from './reactions.js';
import type { CommandRequest, JoinRequest, LeaveRequest, ReactRequest } from './socket-requests.js';
import { timeSchema } from './text.js';
import type { FollowRequest } from './tournament-requests.js';
import { type FollowAck, type TournamentMessage, tournamentMessageSchema } from './tournaments.js';
import { viewSchema } from './view.js';

const timingSchema = z
  .object({
    delayMs: z.int().meta({ description: 'How long after its stamp every command runs' }),
    players: z.array(z.object({ playerId: z.string(), rttMs: z.int().nullable(), allowanceMs: z.int() })),
  })
  .meta({ id: 'Timing' });
export type Timing = z.infer<typeof timingSchema>;

export interface Joined {
  readonly ok: true;
  /** Null for a watcher, as is `playerId`. */
  readonly seat: number | null;
  readonly playerId: string | null;
  readonly now: number;
  readonly view: View;
  readonly events?: readonly LiveEvent[];
  readonly timing: Timing;
  readonly rematchId?: string;
}

export interface Committed {
  readonly ok: true;
  readonly seq: number;
}

export type JoinAck = Joined | Refusal;
export type CommandAck = Committed | Refusal;
export type PlainAck = { readonly ok: true } | Refusal;
export type LeaveAck = PlainAck;

export interface EventsMessage {
  readonly matchId: string;
  readonly now: number;
  readonly events: readonly LiveEvent[];
  readonly view?: View;
}

const leftSchema = z.object({ matchId: z.string(), reason: z.enum(['reload', 'displaced', 'removed']) });
const probeSchema = z.object({ now: timeSchema });
const timingMessageSchema = z.object({ matchId: z.string(), now: timeSchema, ...timingSchema.shape });
const rematchSchema = z.object({ matchId: z.string(), rematchId: z.string() });

const reactionSchema = z.object({
  matchId: z.string(),
  seat: z.int(),
  playerId: z.string(),
  reaction: z.enum(REACTIONS),
});

export type ReactionMessage = z.infer<typeof reactionSchema>;
export type LeftMessage = z.infer<typeof leftSchema>;
export type LeftReason = LeftMessage['reason'];
export type ProbeMessage = z.infer<typeof probeSchema>;
export type TimingMessage = z.infer<typeof timingMessageSchema>;
export type RematchMessage = z.infer<typeof rematchSchema>;

export interface ClientMessages {
  join: (request: JoinRequest, acknowledge: (ack: JoinAck) => void) => void;
  command: (request: CommandRequest, acknowledge: (ack: CommandAck) => void) => void;
  leave: (request: LeaveRequest, acknowledge: (ack: LeaveAck) => void) => void;
  react: (request: ReactRequest, acknowledge: (ack: PlainAck) => void) => void;
  inbox: (request: object, acknowledge: (ack: InboxAck) => void) => void;
  seek: (request: object, acknowledge: (ack: SeekAck) => void) => void;
  unseek: (request: object, acknowledge: (ack: PlainAck) => void) => void;
  follow: (request: FollowRequest, acknowledge: (ack: FollowAck) => void) => void;
  unfollow: (request: FollowRequest, acknowledge: (ack: PlainAck) => void) => void;
  ping: (request: object, acknowledge: () => void) => void;
}

export interface ServerMessages {
  events: (message: EventsMessage) => void;
  left: (message: LeftMessage) => void;
  probe: (message: ProbeMessage, acknowledge: () => void) => void;
  timing: (message: TimingMessage) => void;
  rematch: (message: RematchMessage) => void;
  reaction: (message: ReactionMessage) => void;
  inbox: (message: InboxMessage) => void;
  paired: (message: PairedMessage) => void;
  tournament: (message: TournamentMessage) => void;
}

const ok = z.literal(true);

/** What the server sends over the socket, by the names that the API reference gives them. */
export const serverMessageSchemas = {
  Refusal: z.object({
    ok: z.literal(false),
    code: z.enum(REFUSAL_CODES),
    message: z.string(),
    field: z.string().optional(),
    marginMs: z.int().optional(),
    retryAfterMs: z.int().optional(),
  }),
  JoinAck: z.object({
    ok,
    seat: z.int().nullable(),
    playerId: z.string().nullable(),
    now: timeSchema,
    view: viewSchema,
    events: z.array(liveEventSchema).optional(),
    timing: timingSchema,
    rematchId: z.string().optional(),
  }),
  CommandAck: z.object({ ok, seq: z.int() }),
  EventsMessage: z.object({
    matchId: z.string(),
    now: timeSchema,
    events: z.array(liveEventSchema),
    view: viewSchema.optional(),
  }),
  LeftMessage: leftSchema,
  ProbeMessage: probeSchema,
  TimingMessage: timingMessageSchema,
  RematchMessage: rematchSchema,
  ReactionMessage: reactionSchema,
  InboxAck: z.object({ ok, ...inboxSchema.shape }),
  SeekAck: z.object({
    ok,
    matchId: z
      .string()
      .optional()
      .meta({ description: 'You are not queued, because you have just been seated there' }),
  }),
  PairedMessage: pairedSchema,
  FollowAck: z.object({ ok, ...tournamentMessageSchema.shape }),
  TournamentMessage: tournamentMessageSchema,
};
