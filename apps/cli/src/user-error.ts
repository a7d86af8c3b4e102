/** A failure that the user can mend. It is shown as one line, without a stack. */
export class UserError extends Error {}

/** The words of an error. A refused connection to `localhost` has them only in its parts. */
export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && error.message === '') return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
