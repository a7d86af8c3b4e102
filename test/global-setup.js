import { constants, getPriority, setPriority } from 'node:os';
import { bundle } from './bundle.js';

export default async function globalSetup() {
  // A server lowers its worker's priority to this. Beside tests that ran at a higher one, that worker would starve.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  await bundle();
}
