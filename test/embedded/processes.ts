import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const kills: (() => Promise<void>)[] = [];

export const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/**
 * Runs a script of this folder. `report` is its first message, or its output if it ends without one.
 * @param through A command that runs Node, such as `unshare`.
 */
export function launch(
  script: string,
  args: string[],
  env: Record<string, string> = {},
  through: string[] = [],
) {
  const [execPath, ...execArgv] = [...through, process.execPath];
  const child = fork(pathOf(script), args, {
    env: { ...process.env, ...env },
    execPath,
    execArgv,
    silent: true,
  });
  let output = '';
  const streams = [child.stdout, child.stderr].filter((stream) => stream !== null);
  for (const stream of streams) stream.on('data', (chunk) => (output += chunk));
  const closed = [once(child, 'exit'), ...streams.map((stream) => once(stream, 'close'))];
  const ended = Promise.all(closed).then(() => ({ code: child.exitCode, output }));
  const report = Promise.race([once(child, 'message').then(([message]) => message), ended]);
  const kill = async () => {
    child.kill('SIGKILL');
    await ended;
  };
  kills.push(kill);
  return { child, report, ended, kill };
}

export async function killProcesses(): Promise<void> {
  await Promise.all(kills.splice(0).map((kill) => kill()));
}
