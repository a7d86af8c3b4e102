import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** A guard against hangs, never a measure of speed. */
const GIVE_UP_MS = 180_000;
const KEPT_CHARACTERS = 8000;

const running = new Set();
process.on('exit', () => running.forEach(({ process, lastSignal }) => process.kill(lastSignal)));

/** A process that ends with this one. */
export class Child {
  output = '';

  constructor(command, args, { lastSignal = 'SIGKILL', ...options } = {}) {
    this.name = [command, ...args].join(' ');
    this.lastSignal = lastSignal;
    this.process = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        this.output = this.output.slice(-KEPT_CHARACTERS) + text;
      });
    }
    running.add(this);
    this.exited = once(this.process, 'close').then(([code]) => {
      running.delete(this);
      return code;
    });
  }

  get isRunning() {
    return running.has(this);
  }

  prints(pattern) {
    return until(`${this.name} to start`, () => {
      if (!this.isRunning) throw new Error(`${this.name} ended: ${this.output}`);
      return pattern.exec(this.output);
    });
  }

  async succeeds() {
    if ((await this.exited) !== 0) throw new Error(`${this.name} failed: ${this.output}`);
  }

  stop(signal = this.lastSignal) {
    if (!this.isRunning) throw new Error(`${this.name} had ended by itself: ${this.output}`);
    this.process.kill(signal);
    return this.exited;
  }
}

/** Resolves with the first truthy result of `check`. `what` may be a function, to describe the state at the end. */
export async function until(what, check) {
  for (const began = performance.now(); performance.now() - began < GIVE_UP_MS; await sleep(50)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${typeof what === 'function' ? what() : what}`);
}
