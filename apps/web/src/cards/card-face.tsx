import './cards.css';
import { type Face, faceOf, isJoker, type LaidCard, type Suit, suitOf } from '@nertz/domain';
import { memo, type ReactNode } from 'react';
import { type Cut, indexFor } from './card-index.js';
import { cardName, rankMark } from './card-names.js';

/** Every shape fills a square of 100. */
const SHAPES = {
  H: 'M50 94C34 76 4 58 4 32 4 17 15 7 28 7c10 0 18 6 22 16C54 13 62 7 72 7c13 0 24 10 24 25 0 26-30 44-46 62z',
  D: 'M50 1Q68 28 90 50 68 72 50 99 32 72 10 50 32 28 50 1z',
  S: 'M50 2C36 21 6 37 6 59c0 13 10 21 21 21 8 0 14-4 19-10-1 12-5 20-13 27h34c-8-7-12-15-13-27 5 6 11 10 19 10 11 0 21-8 21-21C94 37 64 21 50 2z',
  C: 'M50 3a22 22 0 00-17 36A22 22 0 1046 68c-1 13-5 22-13 29h34c-8-7-12-16-13-29a22 22 0 1013-29A22 22 0 0050 3z',
  star: 'M50 3l13 32 35 3-27 23 9 34-30-19-30 19 9-34L2 38l35-3z',
} as const;

const EMBLEMS: Readonly<Record<string, string>> = {
  K: 'M29 84l-5-24 15 10 11-17 11 17 15-10-5 24z',
  Q: 'M31 84l-6-18 11 6 2-13 8 10 4-14 4 14 8-10 2 13 11-6-6 18z',
  J: 'M33 58l17-5 17 5c0 14-6 22-17 27-11-5-17-13-17-27zm17-5v32M34 68h32',
};

interface PipProps {
  readonly shape: keyof typeof SHAPES;
  /** The centre. */
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

function Pip({ shape, x, y, size }: PipProps): ReactNode {
  return (
    <path d={SHAPES[shape]} transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`} />
  );
}

export function SuitMark({ suit }: { readonly suit: Suit }): ReactNode {
  return (
    <svg className="suit-mark" viewBox="0 0 100 100" aria-hidden="true">
      <path d={SHAPES[suit]} />
    </svg>
  );
}

function Picture({ face }: { readonly face: Face }): ReactNode {
  const emblem = EMBLEMS[face.charAt(0)];
  if (emblem === undefined)
    return <Pip shape={suitOf(face)} x={50} y={82} size={face[0] === 'A' ? 64 : 56} />;
  return (
    <>
      <rect x={9} y={43} width={82} height={88} rx={6} opacity={0.08} />
      <path className="gilded" d={emblem} transform="translate(0 -3)" />
      <Pip shape={suitOf(face)} x={50} y={102} size={33} />
    </>
  );
}

export const CardFace = memo(function CardFace(props: { card: LaidCard; cut?: Cut }): ReactNode {
  const { card, cut = 'full' } = props;
  const face = faceOf(card);
  const { text, pip, star } = indexFor(cut);
  return (
    <svg
      className={`card-face suit-${face === null ? 'X' : suitOf(face)}`}
      viewBox="0 0 100 140"
      aria-hidden="true"
    >
      {isJoker(card) && <rect className="joker-paper" x={3} y={3} width={94} height={134} rx={7} />}
      {isJoker(card) && face !== null && (
        <g className="suit-X">
          <Pip shape="star" {...star} />
        </g>
      )}
      {face !== null && <text {...text}>{rankMark(face)}</text>}
      <Pip shape={face === null ? 'star' : suitOf(face)} {...pip} />
      {cut !== 'small' && face !== null && !isJoker(card) && <Picture face={face} />}
      {cut !== 'small' && isJoker(card) && (
        <g className="suit-X">
          <Pip shape="star" x={50} y={74} size={52} />
          <text x={50} y={120} fontSize={20} textAnchor="middle">
            JOKER
          </text>
        </g>
      )}
    </svg>
  );
});

/** A card in running text or an illustration, as wide as its `--card` says. */
export function LooseCard({ card }: { readonly card: LaidCard }): ReactNode {
  return (
    <span className="loose-card">
      <CardFace card={card} />
      <span className="unseen">{cardName(card)}</span>
    </span>
  );
}

/** A seat's card back in miniature. */
export function Swatch({ seat }: { readonly seat: number }): ReactNode {
  return <span className={`swatch seat-${seat}`} aria-hidden="true" />;
}
