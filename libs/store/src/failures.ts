/** The SQLSTATE or system code of an error from the driver, or from TypeORM around it. */
export function codeOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : '';
}

/** The database refused the data itself, so the statement surely wrote nothing. */
export const isDataError = (error: unknown): boolean => /^(22|23|54)...$/.test(codeOf(error));

/** The database is out of reach, overloaded or shutting down, so a later try may work. */
export function isOutage(error: unknown): boolean {
  if (/^((08|53|57)...|25006|E[A-Z_]+)$/.test(codeOf(error))) return true;
  // The driver gives these no code.
  return error instanceof Error && /connection terminated|connection error|timeout/i.test(error.message);
}
