const WIDTH = 30;
const REDRAW_MS = 100;

/** A one-line bar. It draws nothing unless the stream is a terminal. */
export class ProgressBar {
  private readonly startedAt = performance.now();
  private drawnAt = -Infinity;

  constructor(
    private readonly stream: NodeJS.WriteStream,
    private readonly total: number,
  ) {}

  show(done: number): void {
    const now = performance.now();
    if (now - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = now;
    const share = done / this.total;
    const bar = '█'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '░');
    const secondsLeft = Math.ceil(((now - this.startedAt) / 1000) * (1 / share - 1));
    this.draw(`${bar} ${Math.floor(share * 100)}%, ${secondsLeft} s left`);
  }

  clear(): void {
    this.draw('');
  }

  private draw(line: string): void {
    if (this.stream.isTTY) this.stream.write(`\r${line}\u001b[K`);
  }
}
