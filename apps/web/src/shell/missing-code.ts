const MISSING = 'MissingCode';

/** Each browser words a failed `import()` in its own way, so it is marked and reworded before anything catches it. */
export function markMissingCode({ payload }: { readonly payload: Error }): void {
  payload.name = MISSING;
  payload.message = 'A part of the site did not arrive. Check your connection, and try again.';
}

export const isMissingCode = (error: unknown): boolean =>
  error instanceof Error && (error.name === MISSING || isMissingCode(error.cause));
