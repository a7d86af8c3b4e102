import { type Code, NONE, type Position, type Source } from '@nertz/bots';

/** One seat in a rollout: its cards, and what the model's bot keeps track of. */
export class ModelSeat {
  /** Turns of the stock since the seat last made progress. */
  fruitless = 0;
  /** A whole pass has given nothing. A reset does not change that. */
  stalled = false;
  /** The count of the table's foundation cards when the Nertz and work piles last offered nothing. */
  quietAt = -1;
  /** A card that the seat overlooks for its next `blindFor` actions; `NONE` for the call. */
  overlooked: Code = NONE;
  blindFor = 0;

  constructor(
    readonly position: Position,
    public played: number,
  ) {}

  play(from: Source, card: Code): void {
    this.position.play(from, card);
    this.played++;
    this.noteProgress();
  }

  build(from: Source, card: Code, pile: Code[], under: boolean): void {
    this.position.build(from, card, pile, under);
    this.noteProgress();
  }

  shift(from: Code[], depth: number, to: Code[]): void {
    this.position.shift(from, depth, to);
    this.quietAt = -1;
  }

  turn(turnCount: number): void {
    this.position.turn(turnCount);
    this.fruitless++;
    this.stalled ||= this.wantsReset(turnCount);
  }

  reset(): void {
    this.position.reset();
    this.fruitless = 0;
  }

  wantsReset(turnCount: number): boolean {
    return (this.fruitless - 2) * turnCount >= this.position.stock.length;
  }

  private noteProgress(): void {
    this.fruitless = 0;
    this.stalled = false;
    this.quietAt = -1;
  }
}
