/** Something that a worker must build because of an event in the log. */
export interface OwedWork {
  /** `facts` follows a `HandEnded`; `replay` and `results` follow a `MatchEnded`. */
  readonly kind: 'facts' | 'replay' | 'results';
  readonly matchId: string;
  /** The event that calls for it. */
  readonly seq: number;
}

/** A place that needs a house bot or a stand-in. */
export interface BotSummons {
  readonly matchId: string;
  readonly playerId: string;
}
