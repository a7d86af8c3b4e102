export { applyMove, isProgress } from './apply-move.js';
export { awaitedIn } from './attendance.js';
export * from './cards.js';
export * from './command-of.js';
export type * from './commands.js';
export * from './daily.js';
export * from './days.js';
export * from './deal.js';
export * from './decide/create.js';
export { nextDeadline } from './decide/deadlines.js';
export * from './decide/decide.js';
export * from './erasure.js';
export * from './events.js';
export * from './evolve-view.js';
export type { HiddenPiles } from './hidden-piles.js';
export type * from './inputs.js';
export * from './item-at.js';
export * from './judge-move.js';
export * from './legal-moves.js';
export * from './live.js';
export { isHouseBotId } from './match-record.js';
export * from './origin.js';
export { isAtHostsSeat, type Participant } from './participants.js';
export {
  attendeesOf,
  isBotMatch,
  isVacant,
  type Place,
  placeOf,
  playersOf,
  seatingOf,
  stillPlaying,
} from './places.js';
export * from './rated.js';
export * from './refusal.js';
export * from './results.js';
export * from './rules.js';
export * from './scoring.js';
export { evolve, fold, initialState, type State } from './state.js';
export * from './stuck.js';
export * from './timing/link.js';
export * from './timing/referee.js';
export { stampOf } from './timing/sequencer.js';
export * from './upgrade.js';
export * from './view.js';
export { mayResumeFrom, mayStartFrom } from './waits.js';
