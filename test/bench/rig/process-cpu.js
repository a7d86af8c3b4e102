import { readFileSync } from 'node:fs';

const read = (path) => readFileSync(`/proc/${path}`, 'utf8').trim().split(' ');
const US_PER_TICK = 10_000;

/** The CPU time of a process's children, such as nginx's workers, with those that have ended. It needs Linux. */
export function cpuUsOfChildren(pid) {
  const [user, system] = read(`${pid}/stat`).slice(15, 17).map(Number);
  return read(`${pid}/task/${pid}/children`).reduce(
    (sum, child) => sum + Number(read(`${child}/schedstat`)[0]) / 1000,
    (user + system) * US_PER_TICK,
  );
}
