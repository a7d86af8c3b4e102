import type { Rules } from '@nertz/domain';

export const SHORT = { nertzPileSize: 7, targetScore: 10 } as const;

export const isShort = ({ nertzPileSize, targetScore }: Rules): boolean =>
  nertzPileSize === SHORT.nertzPileSize && targetScore === SHORT.targetScore;
