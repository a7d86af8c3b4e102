/** Word for word the condition of the index `events_outline`. */
export const IS_OUTLINE =
  "type NOT IN ('StockTurned', 'StockRecycled', 'CardPlayed', 'CardMoved', 'RaceLost')";

/** Every event that has a row of its own. Only the moves of archived matches have none. */
export const EVENT_ROWS = '(TABLE events UNION ALL TABLE archived_events) AS event_rows';

/** A block of `archived_moves` holds the moves among this many events. Stored blocks depend on it. */
export const BLOCK_EVENTS = 200;

export const blockOf = (seq: number): number => Math.floor((seq - 1) / BLOCK_EVENTS);
