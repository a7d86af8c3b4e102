export const REFUSAL_CODES = [
  'invalid',
  'unauthorized',
  'not_found',
  'not_joined',
  'not_seated',
  'not_host',
  'id_reused',
  'wrong_hand',
  'not_playing',
  'card_not_free',
  'does_not_fit',
  'nothing_to_turn',
  'race_lost',
  'too_late',
  'nertz_not_empty',
  'wrong_status',
  'table_full',
  'place_taken',
  'place_open',
  'rate_limited',
  'unavailable',
  'sealed',
  'barred',
  'code_needed',
  'other_origin',
  'stale',
  'tournament_full',
  'wrong_kind',
  'banned',
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

export interface Refusal {
  readonly ok: false;
  readonly code: RefusalCode;
  readonly message: string;
  /** The input that is at fault, as a dotted path. */
  readonly field?: string;
  /** With `race_lost` and `too_late`: how much sooner the rival acted. */
  readonly marginMs?: number;
  /** With `rate_limited`, where it is known: how long to wait. */
  readonly retryAfterMs?: number;
}

export const refuse = (
  code: RefusalCode,
  message: string,
  details?: Pick<Refusal, 'field' | 'marginMs' | 'retryAfterMs'>,
): Refusal => ({ ok: false, code, message, ...details });

export const isRefusal = (value: object): value is Refusal => 'ok' in value && value.ok === false;

export const raceLost = (marginMs: number): Refusal =>
  refuse('race_lost', `A rival took that spot ${marginMs} ms sooner.`, { marginMs });
