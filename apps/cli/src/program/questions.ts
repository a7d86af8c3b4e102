import { checkAnswer, type Situation } from '@nertz/bots';
import { legalMoves } from '@nertz/domain';
import { USE_STDERR } from './program.js';

/** The lines that one process is sent. In the simulator it plays many matches, so it has its own count of hands. */
export class Questions {
  private hand = 0;
  private handInMatch = 0;

  newMatch(): void {
    this.handInMatch = 0;
  }

  about({ view, seat, knownStocks, stalled }: Situation): string {
    if (view.hand !== this.handInMatch) this.hand++;
    this.handInMatch = view.hand;
    const { hand } = this;
    return JSON.stringify({ hand, view, seat, legalMoves: legalMoves(view, seat), knownStocks, stalled });
  }
}

/** The choice in a program's line, or a fault for `Program.reject`. */
export function readAnswer(line: string, situation: Situation): ReturnType<typeof checkAnswer> {
  const where = `in hand ${situation.view.hand}, at seat ${situation.seat}`;
  let answer: unknown;
  try {
    // To `trim`, a byte order mark is white space.
    answer = JSON.parse(line.trim());
  } catch {
    return { fault: `answered with a line that is not JSON ${where}. ${USE_STDERR}` };
  }
  const checked = checkAnswer(answer, situation);
  return 'fault' in checked
    ? { fault: `gave an answer that cannot be played ${where}. ${checked.fault}` }
    : checked;
}
