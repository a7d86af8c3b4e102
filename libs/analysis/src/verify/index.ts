export type { Fault, FaultCode } from './fault.js';
export { readReplay, readReplays } from './read-replay.js';
export type { ReplaySource } from './decode-text.js';
export { type Sound, type Verdict, verifyReplay } from './verify-replay.js';
