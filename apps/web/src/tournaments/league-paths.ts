const queryOf = (fields: Record<string, string>, best: number | undefined): URLSearchParams =>
  new URLSearchParams({ ...fields, ...(best !== undefined && { best: String(best) }) });

/** The name is in the query, since it may hold any character and the router half decodes a path. */
export const leaguePath = (organiserId: string, name: string, best?: number): string =>
  `/leagues/${organiserId}?${queryOf({ name }, best)}`;

export const leagueCsvPath = (organiserId: string, name: string, best: number | undefined): string =>
  `/v1/leagues/${organiserId}/${encodeURIComponent(name)}?${queryOf({ format: 'csv' }, best)}`;
