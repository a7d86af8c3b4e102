export { type Finish, finishOf } from './facts/finish.js';
export * from './facts/hand-facts.js';
export { measuresOf, ratesOf, totalsFrom } from './facts/measures.js';
export * from './facts/results.js';
export * from './habits/habits.js';
export * from './ratings/rate-match.js';
export * from './ratings/sides.js';
export * from './report/hand-report.js';
export * from './report/match-report.js';
