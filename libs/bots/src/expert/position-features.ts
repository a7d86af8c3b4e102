import { itemAt } from '@nertz/domain';
import {
  bottomOf,
  builds,
  type Code,
  heightOf,
  isFaceCode,
  NONE,
  RANK_STEP,
  stepsBetween,
  topOf,
} from '../position/codes.js';
import type { Position, Source } from '../position/position.js';

/** Named measures of a position or a move, each scaled to lie near 0 to 1. */
export type Features = Readonly<Record<string, number>>;

/** What a card is worth for each turn of the stock that it lies away. */
const TURN_DISCOUNT = 0.9;

export const nearness = (gap: number): number => 1 / (1 + gap);

/** Plays out, greedily, what can follow at once with the cards that are known. */
function followUp(start: Position): Features {
  const position = start.copy();
  const { work } = position;
  let plays = 0;
  let merges = 0;
  let nertzOut = 0;
  const play = (code: Code, from: Source): boolean => {
    if (!position.plays(code)) return false;
    position.play(from, code);
    plays++;
    return true;
  };
  const merge = (pile: Code[]): boolean => {
    const target = work.find((other) => builds(bottomOf(pile), topOf(other)));
    if (target === undefined) return false;
    position.shift(pile, 0, target);
    merges++;
    return true;
  };
  do {
    const nertz = topOf(position.nertz);
    if (nertz === NONE) continue;
    if (position.plays(nertz) || position.buildGap(nertz) === 0 || work.some((pile) => pile.length === 0)) {
      nertzOut ||= nearness((plays + merges) / 2);
    }
    play(nertz, 'nertz');
  } while (
    work.some((pile, from) => play(topOf(pile), from)) ||
    play(position.waste, 'waste') ||
    work.some(merge)
  );
  return {
    followingPlays: plays / 3,
    followingSpaces: work.filter((pile) => pile.length === 0).length / 2,
    nertzFollows: nertzOut,
  };
}

function workShape(position: Position, unseen: readonly Code[]): Features {
  const { work } = position;
  const nertz = topOf(position.nertz);
  let spaces = 0;
  let cards = 0;
  let nearMerge = 0;
  let nearClear = 0;
  let nearPlay = 0;
  let buriedPlays = 0;
  let topHeight = 0;
  for (const pile of work) {
    cards += pile.length;
    if (pile.length === 0) spaces++;
    let gaps = pile.length - 1;
    for (let depth = 0; depth < pile.length; depth++) {
      const gap = position.playGap(itemAt(pile, depth));
      gaps += gap;
      if (depth === pile.length - 1) nearPlay += nearness(gap);
      else if (gap === 0) buriedPlays += nearness(pile.length - depth - 2);
    }
    if (pile.length === 0) continue;
    nearClear += nearness(gaps);
    nearMerge += nearness(position.buildGap(bottomOf(pile))) ** 2;
    topHeight += Math.min(heightOf(topOf(pile)), 12);
  }
  let unseenPlays = 0;
  let unseenBuilds = 0;
  let unseenNear = 0;
  for (const code of unseen) {
    const playGap = position.playGap(code);
    const buildGap = position.buildGap(code);
    if (playGap === 0) unseenPlays++;
    else if (buildGap === 0) unseenBuilds++;
    else unseenNear += nearness(Math.min(playGap, buildGap));
  }
  const share = 3 / Math.max(unseen.length, 1);
  return {
    spaces: spaces / 2,
    workCards: cards / 15,
    nearMerge,
    nearClear,
    nearPlay: nearPlay / 2,
    buriedPlays,
    topHeight: topHeight / 24,
    nertzNearPlay: nearness(position.playGap(nertz)),
    nertzNearBuild: nearness(position.buildGap(nertz)),
    unseenPlays: unseenPlays * share,
    unseenBuilds: unseenBuilds * share,
    unseenNear: unseenNear * share,
  };
}

/** For each card of the waste and stock, its discount for the turns that it takes to show; 0 if it never will. */
export function visibility(stock: readonly Code[], turned: number, turnCount: number): number[] {
  const weights = stock.map(() => 0);
  let weight = 1;
  for (const start of [turned, 0]) {
    for (let count = start; ; count = Math.min(count + turnCount, stock.length)) {
      if (count > 0) weights[count - 1] ||= weight;
      weight *= TURN_DISCOUNT;
      if (count === stock.length) break;
    }
  }
  return weights;
}

/** What the remembered stock will bring into view, in this pass and the next, if no other card is taken from it. */
function stockOutlook(position: Position, turnCount: number): Features {
  const { stock, work } = position;
  const nertz = topOf(position.nertz);
  const weights = visibility(stock, position.turned, turnCount);
  const outlook = {
    comingPlays: 0,
    comingNearPlays: 0,
    comingBuilds: 0,
    comingUnseen: 0,
    comingNertzKey: 0,
    comingNertzStep: 0,
    comingSpaceKey: 0,
    soonestPlay: 0,
    hiddenPlays: 0,
    hiddenKeys: 0,
  };
  for (let index = 0; index < stock.length; index++) {
    const code = itemAt(stock, index);
    const weight = itemAt(weights, index);
    if (code === NONE) {
      outlook.comingUnseen += weight / 4;
      continue;
    }
    const plays = position.plays(code);
    const fits = position.buildGap(code) === 0;
    if (!plays && !fits) {
      if (isFaceCode(code) && position.plays(code - RANK_STEP)) outlook.comingNearPlays += weight / 2;
      continue;
    }
    const above = nertz - code;
    const playGap = plays && above > 0 && above % RANK_STEP === 0 ? above / RANK_STEP - 1 : Infinity;
    const nertzGap = Math.min(playGap, fits ? stepsBetween(nertz, code) : Infinity);
    const opensSpace = work.some(
      (pile) =>
        (fits && builds(bottomOf(pile), code)) ||
        (plays && pile.length === 1 && topOf(pile) === code + RANK_STEP),
    );
    if (plays) outlook.comingPlays += weight / 2;
    else outlook.comingBuilds += weight / 2;
    if (plays) outlook.soonestPlay = Math.max(outlook.soonestPlay, weight);
    if (nertzGap === 0) outlook.comingNertzKey = Math.max(outlook.comingNertzKey, weight);
    else outlook.comingNertzStep += weight * nearness(nertzGap);
    if (opensSpace) outlook.comingSpaceKey = Math.max(outlook.comingSpaceKey, weight);
    if (weight === 0 && plays) outlook.hiddenPlays += 1 / 3;
    if (weight === 0 && (nertzGap === 0 || opensSpace)) outlook.hiddenKeys += 1 / 2;
  }
  return outlook;
}

/** How promising a position is. `unseen` are the seat's cards that have not shown: the Nertz pile is among them. */
export const positionFeatures = (
  position: Position,
  unseen: readonly Code[],
  turnCount: number,
): Features[] => [followUp(position), workShape(position, unseen), stockOutlook(position, turnCount)];
