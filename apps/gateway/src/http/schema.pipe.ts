import { refusalOf } from '@nertz/protocol';
import type { ArgumentMetadata, PipeTransform } from '@nestjs/common';
import { ZodType } from 'zod';
import { Refused } from './refused.js';

/** Parses each route argument that names a schema, and refuses bad input in the same words as the socket does. */
export class SchemaPipe implements PipeTransform {
  transform(value: unknown, { schema, data }: ArgumentMetadata): unknown {
    if (!(schema instanceof ZodType)) return value;
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const named = data === undefined ? [] : [data];
    throw new Refused(
      refusalOf(result.error.issues.map((issue) => ({ ...issue, path: [...named, ...issue.path] }))),
    );
  }
}
