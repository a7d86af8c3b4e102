/**
 * How a face is printed. `small` is for a card too small for a picture. A number is for a covered card: the
 * height of the strip that shows, in hundredths of its width.
 */
export type Cut = 'full' | 'small' | number;

interface Index {
  readonly text: { x: number; y: number; fontSize: number; textAnchor?: 'middle' };
  readonly pip: { x: number; y: number; size: number };
  /** What marks a joker that stands for this card. */
  readonly star: Index['pip'];
}

/** The strip that a rank needs at its full size. */
const FULL_STRIP = 40;

/** Where the rank and the suit are printed. On a covered card they shrink to fit what shows. */
export function indexFor(cut: Cut): Index {
  if (cut === 'small') {
    return {
      text: { x: 50, y: 58, fontSize: 70, textAnchor: 'middle' },
      pip: { x: 50, y: 91, size: 50 },
      star: { x: 19, y: 117, size: 30 },
    };
  }
  const strip = cut === 'full' ? FULL_STRIP : Math.min(cut, FULL_STRIP);
  const size = Math.min(27, strip * 0.74);
  return {
    text: { x: 8, y: (strip + size) / 2, fontSize: size * 1.42 },
    pip: { x: 92 - size / 2, y: strip / 2, size },
    star: { x: 55, y: strip / 2, size: size * 0.8 },
  };
}
