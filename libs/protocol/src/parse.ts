import { type Refusal, refuse } from '@nertz/domain';
import type { z } from 'zod';

const QUOTED_LENGTH = 60;

/** An `invalid` refusal that names the first field at fault. */
export function refusalOf(issues: readonly z.core.$ZodIssue[]): Refusal {
  const [issue] = issues;
  if (issue === undefined) return refuse('invalid', 'The input is not valid.');
  const unknown = issue.code === 'unrecognized_keys' ? issue.keys[0] : undefined;
  const path = unknown === undefined ? issue.path : [...issue.path, unknown.slice(0, QUOTED_LENGTH)];
  const field = path.map(String).join('.').toWellFormed();
  if (field === '') return refuse('invalid', `${issue.message}.`);
  return refuse('invalid', `${field}: ${unknown === undefined ? issue.message : 'Unknown key'}.`, { field });
}

export function parse<Value extends object>(schema: z.ZodType<Value>, input: unknown): Value | Refusal {
  const result = schema.safeParse(input);
  return result.success ? result.data : refusalOf(result.error.issues);
}
