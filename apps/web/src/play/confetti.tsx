import { MAX_SEATS } from '@nertz/domain';
import type { ReactNode } from 'react';
import { Swatch } from '../cards/card-face.js';

const PIECES = 40;

/** One shower of little cards. The primes scatter them without randomness. */
export function Confetti(): ReactNode {
  return (
    <div className="confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, piece) => (
        <span
          key={piece}
          style={{ left: `${(piece * 37) % 100}%`, animationDelay: `${(piece * 211) % 1500}ms` }}
        >
          <Swatch seat={piece % MAX_SEATS} />
        </span>
      ))}
    </div>
  );
}
