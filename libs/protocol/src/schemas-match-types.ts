// The type check fails here when a wire schema and the type that it stands for differ in any field, either way.
import type {
  CardCommand,
  Command,
  LiveEvent,
  MatchChanges,
  Refusal,
  Result,
  Rules,
  View,
} from '@nertz/domain';
import type { z } from 'zod';
import type { liveEventSchema, ReplayEvent, replayEventSchema } from './events.js';
import type { matchChangesSchema } from './match-requests.js';
import type { Replay, replaySchema } from './replay.js';
import type { KeyMoment } from './report.js';
import type { resultSchema } from './results.js';
import type { ruleOverridesSchema, rulesSchema } from './rules.js';
import type { Committed, EventsMessage, Joined, serverMessageSchemas } from './socket-messages.js';
import type { CommandRequest, commandSchema } from './socket-requests.js';
import type { viewSchema } from './view.js';

/** A type with every field required and its absence spelt out, so that an optional field cannot be overlooked. */
type Fields<Type> = Type extends readonly (infer Item)[]
  ? Fields<Item>[]
  : Type extends object
    ? { [Key in keyof Required<Type>]: [Fields<Type[Key]>] }
    : Type;

type Same<One, Other> = [Fields<One>, Fields<Other>] extends [Fields<Other>, Fields<One>] ? true : false;

/** A `top` of null is a client's prediction, and is never sent. */
type Sent<Event> = Event extends { readonly type: 'StockTurned'; readonly top: infer Top }
  ? Omit<Event, 'top'> & { readonly top: NonNullable<Top> }
  : Event;

type WithEvents<Message extends { readonly events?: readonly unknown[] }> = {
  [Key in keyof Message]: Key extends 'events'
    ? readonly Sent<NonNullable<Message[Key]>[number]>[] | Extract<Message[Key], undefined>
    : Message[Key];
};

/** The wire has one `MatchCreated` with an optional seed where the type has two, with and without. */
type SeedOptional<Event> = Event extends { readonly type: 'MatchCreated' }
  ? Omit<Event, 'seed'> & { readonly seed?: string }
  : Event;

/** A request is parsed into its type, so the two share only the names of their fields. */
type NamesOf<Request> = Request extends { readonly type: infer Type }
  ? Type extends string
    ? `${Type}.${keyof Request & string}`
    : never
  : never;

type Message<Name extends keyof typeof serverMessageSchemas> = z.output<(typeof serverMessageSchemas)[Name]>;
type Holds<Check extends true> = Check;
type Fails<Check extends false> = Check;

export type Checks = [
  Holds<Same<z.output<typeof rulesSchema>, Rules>>,
  Holds<Same<z.output<typeof ruleOverridesSchema>, Partial<Rules>>>,
  Holds<Same<z.output<typeof viewSchema>, View>>,
  Holds<Same<z.output<typeof resultSchema>, Result>>,
  Holds<Same<z.output<typeof liveEventSchema>, Sent<LiveEvent>>>,
  Holds<Same<z.output<typeof replayEventSchema>, SeedOptional<Sent<ReplayEvent>>>>,
  Holds<Same<Omit<z.output<typeof replaySchema>, 'events'>, Omit<Replay, 'events'>>>,
  Holds<Same<Message<'Refusal'>, Refusal>>,
  Holds<Same<Message<'JoinAck'>, WithEvents<Joined>>>,
  Holds<Same<Message<'CommandAck'>, Committed>>,
  Holds<Same<Message<'EventsMessage'>, WithEvents<EventsMessage>>>,
  Holds<Same<KeyMoment['made'], CardCommand | Extract<Command, { type: 'call' }>>>,
  Holds<Same<keyof z.output<typeof matchChangesSchema>, keyof MatchChanges>>,
  Holds<Same<NamesOf<z.output<typeof commandSchema>>, NamesOf<CommandRequest>>>,

  // The comparison itself sees an optional field on either side, at any depth.
  Fails<Same<{ seats: { a: 1 }[] }, { seats: { a: 1; b?: 2 }[] }>>,
  Fails<Same<{ seats: { a: 1; b?: 2 }[] }, { seats: { a: 1 }[] }>>,
  Fails<Same<{ a?: 1 }, { a: 1 }>>,
];
