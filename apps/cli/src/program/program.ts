import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { createInterface } from 'node:readline';
import { StrategyError } from '@nertz/bots';
import { killGroup, spawnGroup } from './process-group.js';

export interface TimeLimits {
  readonly firstAnswerMs: number;
  readonly answerMs: number;
  /** How long it may take to end by itself once its input is closed. */
  readonly endMs: number;
}

const TIME_LIMITS: TimeLimits = { firstAnswerMs: 10_000, answerMs: 2000, endMs: 2000 };
const LONGEST_ANSWER = 65_536;
const SHOWN = { answer: 200, characters: 4000, lines: 20 };
/** What a shell exits with when it may not run a command, or cannot find it. */
const NOT_STARTED = [126, 127];

export const USE_STDERR =
  'Its standard output is only for answers, so print anything else to standard error.';
const FLUSH =
  'The usual cause is buffered output: end each answer with a newline and flush it, in Python with print(..., flush=True).';

function endOf(code: number | null, signal: string | null): string {
  if (code === null) return `was ended by ${signal}.`;
  if (NOT_STARTED.includes(code)) return 'could not be started.';
  return code === 0
    ? 'ended too soon. It must answer every line until its input closes.'
    : `ended with exit code ${code}.`;
}

/** One process of a user's program, which answers each line with a line. Its first fault ends it. */
export class Program {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly ended: Promise<void>;
  private waiting: ((line: string | null) => void) | null = null;
  private answered = false;
  private fault: string | null = null;
  /** Its standard output since the last question, and the end of its standard error. */
  private stdout = '';
  private stderr = '';

  constructor(
    private readonly command: string,
    private readonly limits = TIME_LIMITS,
  ) {
    const child = (this.child = spawnGroup(command));
    this.ended = new Promise((resolve) => child.on('close', () => resolve()));
    child.on('error', ({ message }) => this.fail(`could not be started: ${message}.`));
    child.on('close', (code, signal) => this.fail(endOf(code, signal)));
    // A broken pipe says less than the exit or the silence that follows it.
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      process.stderr.write(text);
      this.stderr = (this.stderr + text).slice(-SHOWN.characters);
    });
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.read(text));
    createInterface({ input: child.stdout, crlfDelay: Infinity }).on('line', (line) => this.take(line));
  }

  /** Its answer to one line. Throws a `StrategyError` that says what the program did instead. */
  async ask(question: string): Promise<string> {
    if (this.fault !== null) return this.reject(this.fault);
    const limitMs = this.answered ? this.limits.answerMs : this.limits.firstAnswerMs;
    const answer = new Promise<string | null>((resolve) => (this.waiting = resolve));
    const { waiting } = this;
    const giveUp = (): void => {
      if (this.waiting === waiting) this.fail(`gave no answer within ${limitMs / 1000} s. ${FLUSH}`);
    };
    // If this process was the one held up, the answer is in the pipe, and is read before an immediate runs.
    const timer = setTimeout(() => setImmediate(giveUp), limitMs);
    this.stdout = '';
    this.child.stdin.write(`${question}\n`);
    const line = await answer;
    clearTimeout(timer);
    if (line === null) throw await this.error();
    this.answered = true;
    return line;
  }

  /** Ends the program for a fault, which is worded to follow its name. Throws as `ask` does. */
  async reject(fault: string): Promise<never> {
    this.fail(fault);
    throw await this.error();
  }

  /** Closes its input, and kills it unless it then ends by itself. */
  async close(): Promise<void> {
    const { child } = this;
    this.fault ??= 'was closed.';
    this.settle(null);
    child.stdin.end();
    const timer = setTimeout(() => {
      killGroup(child);
      // A process that has left the group could hold these open for ever.
      child.stdout.destroy();
      child.stderr.destroy();
    }, this.limits.endMs);
    await this.ended;
    clearTimeout(timer);
  }

  private read(text: string): void {
    this.stdout += text;
    if (this.stdout.length <= LONGEST_ANSWER) return;
    this.fail(
      `wrote more than ${LONGEST_ANSWER.toLocaleString('en')} characters for one answer. ${USE_STDERR}`,
    );
    this.child.stdout.destroy();
  }

  private take(line: string): void {
    if (this.waiting === null) this.fail(`printed a line that was not asked for. ${USE_STDERR}`);
    else this.settle(line);
  }

  private settle(line: string | null): void {
    this.waiting?.(line);
    this.waiting = null;
  }

  private fail(fault: string): void {
    if (this.fault !== null) return;
    this.fault = fault;
    killGroup(this.child);
    this.settle(null);
  }

  /** It waits for the end, so that none of the program's output is still on its way. */
  private async error(): Promise<StrategyError> {
    await this.close();
    const lines = [
      ...this.stderr.trimEnd().split(/\r?\n/).slice(-SHOWN.lines),
      ...this.stdout.slice(0, SHOWN.answer).split(/\r?\n/).slice(0, SHOWN.lines),
    ].filter((line) => line.trim() !== '');
    const output = lines.length === 0 ? '' : ['\nIts last output:', ...lines].join('\n  ');
    return new StrategyError(`The program "${this.command}" ${this.fault}${output}`);
  }
}
