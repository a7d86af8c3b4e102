/** More than people at a table make, and less than bots that go as fast as they can. */
const MOVES_A_SECOND_FOR_A_PLACE = 1;
/** About what one step of a large read costs. */
const MOVES_FOR_A_READ = 10;
const FEWEST_PLACES = 200;
/** The weight of the latest sample. */
const SMOOTHING = 0.3;

/**
 * The share of the event loop's time that tables with people at them take. Lag shows only once there are too many, and
 * by then they cannot be sent away. Downloads and fast bots fill whatever time is left, so their part is not counted.
 */
export class Crowding {
  share = 0;
  private events = 0;
  private reads = 0;

  committed(events: number): void {
    this.events += events;
  }

  read(): void {
    this.reads++;
  }

  /**
   * @param busy The share of the `ms` since the last sample in which the event loop was not idle.
   * @param places Those at running tables with people.
   */
  sample(ms: number, busy: number, places: number): void {
    const theirs = Math.min(this.events, (places * MOVES_A_SECOND_FOR_A_PLACE * ms) / 1000);
    const all = this.events + MOVES_FOR_A_READ * this.reads;
    // A few tables cannot have filled the loop, whatever has.
    const latest = places < FEWEST_PLACES ? 0 : (busy * theirs) / Math.max(all, 1);
    this.share += SMOOTHING * (latest - this.share);
    this.events = this.reads = 0;
  }
}
