import { type AttemptStatus, DAILY_HANDS } from '@nertz/domain';
import type { Daily } from '@nertz/protocol';
import { day, ordinal, signed } from '../charts/format.js';

const UNRANKED: Record<Exclude<AttemptStatus, 'ranked' | 'unfinished'>, string> = {
  gave_up: 'You gave up, so you are not ranked. Each day has one try.',
  late: 'The day closed before you finished, so you are not ranked.',
  stopped_too_often:
    'You are not ranked, because you left the table or lost your connection more than three times in one hand.',
  too_fast: 'You are not ranked, because your cards moved faster than hands can move them.',
  unrated: 'You are not ranked, because the server’s operator has unrated your attempt.',
};

/** How the reader stands on a day. */
export function standingWords({ mine, ranked, closed }: Daily): string {
  if (mine === null)
    return closed
      ? 'You did not play that day.'
      : 'Three hands against three bots, with the same cards for everyone.';
  if (mine.status === 'ranked')
    return `You ${closed ? 'came' : 'are'} ${ordinal(mine.rank ?? 1)} of ${ranked} ${closed ? 'that day' : 'today'}.`;
  if (mine.status !== 'unfinished') return UNRANKED[mine.status];
  return closed ? UNRANKED.late : `You have played ${mine.handsPlayed} of the ${DAILY_HANDS} hands.`;
}

/** A day keeps its name in every time zone. */
export const dayWords = (date: string): string => day(new Date(`${date}T12:00`).getTime());

const CLOSING = new Intl.DateTimeFormat('en-GB', { weekday: 'long', hour: 'numeric', minute: '2-digit' });

export const closingWords = ({ closesAt, closed }: Daily): string =>
  `${closed ? 'Closed' : 'Closes'} on ${CLOSING.format(closesAt).replace(/,? /, ' at ')}, your time`;

export const streakWords = (streak: number): string => `${streak}-day streak`;

/** Says nothing of the cards, or of any one hand. */
export function shareLine({ date, mine, ranked, streak }: Daily, link: string): string | null {
  if (mine === null || mine.rank === null || mine.lead === null) return null;
  const facts = [`${ordinal(mine.rank)} of ${ranked}`, `${signed(mine.lead)} against the bots`];
  if (streak > 1) facts.push(streakWords(streak));
  return `Nertz daily deal, ${dayWords(date)}: ${facts.join(', ')}. ${link}`;
}
