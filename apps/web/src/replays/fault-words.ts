import type { Fault } from '@nertz/analysis/verify';

/** Why a replay is refused, in a player's words. Some faults' own messages name fields, for programmers. */
export function faultWords({ code, seq, message }: Fault): string {
  const where = seq === null ? '' : ` at event ${seq}`;
  switch (code) {
    case 'unsound':
      return seq === null
        ? 'Its summary does not agree with its moves.'
        : `It breaks the rules${where}, so it was not played this way.`;
    case 'damaged':
      return `It is damaged${where}, or was saved by a newer version of Nertz.`;
    case 'newer_version':
      return 'It was saved by a newer version of Nertz than this server has.';
    case 'not_a_replay':
      return message.includes(' is not a replay: ')
        ? 'It is not a replay. Save one with Download, on a match’s replay page.'
        : message;
    case 'empty':
    case 'cut_short':
    case 'too_large':
      return message;
  }
}
