import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';

const HAS_GROUPS = process.platform !== 'win32';
const FATAL_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

const running = new Set<ChildProcessWithoutNullStreams>();

/** Kills a command and all that it has started. */
export function killGroup(child: ChildProcessWithoutNullStreams): void {
  if (child.pid === undefined || !running.delete(child)) return;
  if (running.size === 0) listen('off');
  try {
    process.kill(HAS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
  } catch {
    // They have all ended already.
  }
}

const killAll = (): void => running.forEach(killGroup);

/** A signal that nobody else handles ends this process without an `exit` event. */
function dieOf(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  killAll();
  process.kill(process.pid, signal);
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', killAll);
  for (const signal of FATAL_SIGNALS) process[method](signal, dieOf);
}

/**
 * Runs a shell command that does not outlive this process. In a group of its own, it can be killed together with its
 * children, and the terminal's Ctrl-C does not crash it in the middle of an answer.
 */
export function spawnGroup(command: string): ChildProcessWithoutNullStreams {
  const child = spawn(command, { shell: true, detached: HAS_GROUPS });
  if (child.pid === undefined) return child;
  if (running.size === 0) listen('on');
  running.add(child);
  return child.on('exit', () => killGroup(child));
}
