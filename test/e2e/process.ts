import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { BUNDLED_BIN, NERTZ_BIN } from '../nertz-bin.js';

const QUICK_START = new URL('../embedded/quick-start.js', import.meta.url).href;
const BIN = process.env.TEST_UNBUNDLED ? NERTZ_BIN : BUNDLED_BIN;
const SETTINGS = /^(PORT|HOST|DATABASE_URL|REDIS_URL|LOG_LEVEL|NERTZ_.*)$/;

/** The built `nertz` command, in a process of its own that sees only the given settings. */
export class Nertz {
  stdout = '';
  stderr = '';
  readonly child;
  readonly exited: Promise<number | null>;

  constructor(args: string[], env: Record<string, string> = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !SETTINGS.test(name));
    this.child = spawn(process.execPath, ['--import', QUICK_START, BIN, ...args], {
      // Tests share the machine, so a server may be behind through no fault of its own.
      env: { ...Object.fromEntries(inherited), NERTZ_SHEDDING: 'off', ...env },
    });
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  /** Resolves once the output matches; rejects if the process ends first. */
  prints(pattern: RegExp): Promise<RegExpExecArray> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const match = pattern.exec(this.stdout);
        if (match !== null) resolve(match);
      };
      this.child.stdout.on('data', check);
      check();
      void this.exited.then((code) => reject(new Error(`nertz ended with ${code}: ${this.stderr}`)));
    });
  }

  signal(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

export async function runNertz(args: string[], env: Record<string, string> = {}) {
  const nertz = new Nertz(args, env);
  return { code: await nertz.exited, stdout: nertz.stdout, stderr: nertz.stderr };
}
