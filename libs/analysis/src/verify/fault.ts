export type FaultCode =
  'empty' | 'cut_short' | 'too_large' | 'not_a_replay' | 'newer_version' | 'damaged' | 'unsound';

/** Why a replay cannot be read, or cannot be believed. */
export interface Fault {
  readonly ok: false;
  readonly code: FaultCode;
  readonly message: string;
  /** The first bad event; null when no one event is to blame. */
  readonly seq: number | null;
}

export const fault = (code: FaultCode, message: string, seq: number | null = null): Fault => ({
  ok: false,
  code,
  message,
  seq,
});

export const isFault = (value: object): value is Fault => 'ok' in value && value.ok === false;
