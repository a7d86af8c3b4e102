import type { MatchEvent } from '../events.js';
import type { Input, Moment, Notice } from '../inputs.js';
import { type Refusal, refuse } from '../refusal.js';
import type { State } from '../state.js';
import { isOver } from '../view.js';
import { decideCommand } from './command.js';
import { meetDeadline } from './deadlines.js';
import { Draft } from './draft.js';
import { expel } from './expel.js';
import { endMatch } from './hand.js';
import { decideControl, editDetails } from './host.js';
import { arrive, depart, reload, rename } from './presence.js';
import { sit } from './seating.js';
import { settle } from './settle.js';
import { decline } from './vacate.js';

export interface Decision {
  /** What happened. A refusal can have events too: a lost race is recorded. */
  readonly events: readonly MatchEvent[];
  readonly refusal: Refusal | undefined;
  /** The state after the events. */
  readonly state: State;
}

function heed(draft: Draft, notice: Notice): Refusal | undefined {
  if (notice.type === 'host') return decideControl(draft, notice);
  if (isOver(draft.view))
    return notice.type === 'sit' || notice.type === 'decline'
      ? refuse('wrong_status', 'The match is over.')
      : undefined;
  switch (notice.type) {
    case 'sit':
      return sit(draft, notice.account, notice.seat);
    case 'decline':
      return decline(draft, notice.playerId);
    case 'arrive':
      if (notice.name !== undefined) rename(draft, notice.playerId, notice.name);
      arrive(draft, notice.playerId);
      break;
    case 'depart':
      depart(draft, notice.playerId, notice.reason);
      break;
    case 'rename':
      rename(draft, notice.playerId, notice.name);
      break;
    case 'stop':
      endMatch(draft, 'operator');
      break;
    case 'amend':
      editDetails(draft, notice.details);
      break;
    case 'expel':
      expel(draft, notice.playerId, notice.erased ?? false);
      break;
    case 'reload':
      reload(draft);
      break;
    case 'deadline':
      meetDeadline(draft);
  }
  return undefined;
}

/** Applies the rules to one input. The same state, input and moment always give the same decision. */
export function decide(state: State, input: Input, moment: Moment): Decision {
  const draft = new Draft(state, moment);
  const refusal = input.type === 'command' ? decideCommand(draft, input) : heed(draft, input);
  if (input.type !== 'command' && refusal === undefined) settle(draft);
  return { events: draft.events, refusal, state: draft.state };
}
