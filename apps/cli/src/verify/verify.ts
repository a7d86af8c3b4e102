import { type Fault, readReplays, type Sound, verifyReplay } from '@nertz/analysis/verify';
import { UserError } from '../user-error.js';
import { bytesOf } from './bytes-of.js';
import { urlOf } from './url-of.js';

const NONE_SENT = 'The server sent no replays. A list leaves out unlisted matches: give the URL of each.';

const NOT_PROVED =
  'Sound means that the play follows the rules. A replay is not signed, so this does not prove its names, title or dates, or that anyone played it on any server.';

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A replay is a stranger's text, which must not steer the terminal. */
const printable = (line: string): string => line.replace(/\p{Cc}/gu, ' ');

function describeSound({ complete, events, hands, races, totals, winners }: Sound): string {
  if (events === 0) return 'unfinished, with no hand to check yet';
  const checked = `${counted(hands, 'hand')}, ${counted(events, 'event')}, ${counted(races, 'race')}; totals ${totals.join(', ')}`;
  if (!complete) {
    return `sound so far: ${checked}. The match is unfinished, so its deals cannot be checked against the seed yet.`;
  }
  return `sound: ${checked}; ${winners.length === 0 ? 'no winner' : `won by seat ${winners.join(' and ')}`}`;
}

function describeFault({ code, seq, message }: Fault, source: string): string {
  if (code === 'empty' && urlOf(source) !== null) return NONE_SENT;
  return seq === null ? message : `seq ${seq}: ${message}`;
}

async function* linesFor(source: string): AsyncGenerator<{ ok: boolean; line: string; practiceId?: string }> {
  const name = source === '-' ? 'standard input' : source;
  let number = 0;
  try {
    for await (const replay of readReplays(ReadableStream.from(bytesOf(source)))) {
      number++;
      const verdict = 'ok' in replay ? replay : verifyReplay(replay);
      const unread = number === 1 ? name : `${name}, replay ${number}`;
      const subject = 'ok' in replay ? unread : `match ${replay.match.id}`;
      const practiceId = 'match' in replay && replay.match.seeded ? replay.match.id : undefined;
      yield verdict.ok
        ? { ok: true, line: `${subject}: ${describeSound(verdict)}`, practiceId }
        : { ok: false, line: `${subject}: ${describeFault(verdict, source)}` };
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    yield { ok: false, line: `${name}: ${error.message}` };
  }
}

/** Prints a line for each replay, and says whether all are sound. */
export async function verify(sources: readonly string[]): Promise<boolean> {
  let sound = 0;
  let failed = 0;
  const practice = new Set<string>();
  for (const source of sources) {
    for await (const { ok, line, practiceId } of linesFor(source)) {
      if (ok) sound++;
      else failed++;
      if (practiceId !== undefined) practice.add(practiceId);
      if (ok) console.log(printable(line));
      else console.error(printable(`FAILED ${line}`));
    }
  }
  if (practice.size > 0)
    console.log(printable(`Practice, whose host chose the cards: ${[...practice].join(', ')}`));
  if (sound > 0) console.log(NOT_PROVED);
  if (sound + failed > 1) console.log(`${sound} sound, ${failed} failed`);
  return failed === 0;
}
