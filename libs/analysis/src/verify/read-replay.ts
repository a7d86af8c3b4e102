import { FORMAT_VERSION } from '@nertz/domain';
import {
  refusalOf,
  type Replay,
  REPLAY_FORMAT,
  replayEventSchema,
  replaySchema,
  upgradeReplay,
} from '@nertz/protocol';
import { z } from 'zod';
import { decodeText, type ReplaySource } from './decode-text.js';
import { shown } from './difference.js';
import { type Fault, fault, isFault } from './fault.js';
import { jsonValues } from './json-values.js';
import { refuseEarly } from './size-limit.js';

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (typeof value === 'object' ? { ...value } : {});

/** As much of a replay's shape as the upgrade relies on. */
const withRules = z.looseObject({ rules: z.looseObject({}).optional() });
const hasRules = (value: unknown): boolean => withRules.safeParse(value).success;
const isUpgradable = ({ match, events }: Fields): boolean =>
  hasRules(match) && Array.isArray(events) && events.every(hasRules);

function whatItIs(fields: Fields): string {
  if ('seq' in fields && 'type' in fields) return 'its events lack the line that heads them';
  if ('commitment' in fields) return 'it is a match summary. The replay is at /v1/matches/ID/replay';
  if (typeof fields.detail === 'string') return `it is a server's error, ${JSON.stringify(fields.detail)}`;
  return `it has no "format": "${REPLAY_FORMAT}"`;
}

function checked(fields: Fields): Replay | Fault {
  const { version } = fields;
  if (typeof version === 'number' && version > FORMAT_VERSION) {
    const message = `The replay is in format version ${version}, and this nertz reads up to ${FORMAT_VERSION}. Upgrade nertz.`;
    return fault('newer_version', message);
  }
  if (version !== FORMAT_VERSION) return fault('damaged', `version: Must be ${FORMAT_VERSION}.`);
  const { events, ...rest } = isUpgradable(fields) ? upgradeReplay(fields as unknown as Replay) : fields;
  const head = replaySchema.safeParse({ ...rest, events: Array.isArray(events) ? [] : events });
  if (!head.success) return fault('damaged', refusalOf(head.error.issues).message);
  // One at a time, because zod would otherwise list the faults of millions of bad events.
  for (const [index, event] of (events as unknown[]).entries()) {
    const { data, error } = replayEventSchema.safeParse(event);
    if (error === undefined) {
      head.data.events.push(data);
      continue;
    }
    const message =
      error.issues[0]?.path.join() === 'type'
        ? `The type ${shown(fieldsOf(event).type)} is unknown. If a newer nertz wrote it, upgrade.`
        : refusalOf(error.issues.slice(0, 1)).message;
    return fault('damaged', message, index + 1);
  }
  return head.data;
}

/**
 * The replays in a file, however it was saved: as JSON or NDJSON, one or many, gzipped or not, in UTF-8 or UTF-16.
 * It yields at least once, and holds one replay at a time, of a limited size.
 */
export async function* readReplays(source: ReplaySource): AsyncGenerator<Replay | Fault, void> {
  let open: { head: Fields; events: unknown[] } | null = null;
  let heads = 0;
  for await (const found of jsonValues(refuseEarly(decodeText(source)))) {
    if (isFault(found)) return yield found;
    const fields = fieldsOf(found.value);
    if (fields.format === REPLAY_FORMAT) {
      if (open !== null) yield checked({ ...open.head, events: open.events });
      open = 'events' in fields ? null : { head: fields, events: [] };
      if (open === null) yield checked(fields);
      heads++;
    } else if (open !== null) open.events.push(found.value);
    else {
      const subject = heads === 0 ? 'This' : `Line ${found.line}`;
      return yield fault('not_a_replay', `${subject} is not a replay: ${whatItIs(fields)}.`);
    }
  }
  if (open !== null) yield checked({ ...open.head, events: open.events });
  if (heads === 0) yield fault('empty', 'The file holds an empty list.');
}

/** The first replay in a file. */
export async function readReplay(source: ReplaySource): Promise<Replay | Fault> {
  for await (const replay of readReplays(source)) return replay;
  throw new Error('A file gives a replay or a fault');
}
