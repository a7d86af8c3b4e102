import { COUNT_NAMES, REACTION_EDGES_MS } from '@nertz/protocol';

export const columnOf = (name: string): string => name.replaceAll(/[A-Z]/g, (big) => `_${big.toLowerCase()}`);

export const COUNT_COLUMNS = COUNT_NAMES.map(columnOf);

/** The sum of the histograms of a group of rows. */
export const SUMMED_REACTIONS = `ARRAY[${REACTION_EDGES_MS.map(
  (_edge, index) => `coalesce(sum(reactions[${index + 1}]), 0)`,
).join(', ')}]::integer[]`;
