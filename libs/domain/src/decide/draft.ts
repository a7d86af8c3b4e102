import type { EventBody, MatchEvent } from '../events.js';
import type { Moment } from '../inputs.js';
import { evolveCurrent, type State } from '../state.js';
import type { View } from '../view.js';

/** A decision in the making: the events so far, and the state that they lead to. */
export class Draft {
  readonly events: MatchEvent[] = [];

  constructor(
    public state: State,
    private readonly moment: Moment,
  ) {}

  get view(): View {
    return this.state.view;
  }

  /** The stamp of the input being decided: the only time that the rules see. */
  get stamp(): number {
    return this.moment.actedAt;
  }

  emit(body: EventBody): void {
    const { at, actedAt } = this.moment;
    const event: MatchEvent = Object.assign(
      { seq: this.state.view.seq + 1, type: body.type, at, actedAt },
      body,
    );
    this.events.push(event);
    this.state = evolveCurrent(this.state, event);
  }
}
