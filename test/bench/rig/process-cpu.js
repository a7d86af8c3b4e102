import { readFileSync } from 'node:fs';

const read = (path) => readFileSync(`/proc/${path}`, 'utf8').trim().split(' ');

/** The CPU time of a process's living children, such as nginx's workers. It needs Linux. */
export const cpuUsOfChildren = (pid) =>
  read(`${pid}/task/${pid}/children`).reduce(
    (sum, child) => sum + Number(read(`${child}/schedstat`)[0]) / 1000,
    0,
  );
