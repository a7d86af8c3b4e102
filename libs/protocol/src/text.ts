import { z } from 'zod';

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
/** Room for the longest emoji, but not for an endless stack of accents on one letter. */
const UNITS_PER_CHARACTER = 16;
/** Control characters, line breaks, and the marks that turn the direction of the text around them. */
const CONTROL = /[\p{Cc}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u;
const SPACING = /[\p{White_Space}\p{Default_Ignorable_Code_Point}]/gu;
/** Marks that have no letter to sit on, and the blanks of braille, annotations, hieroglyphs and music. */
const BLANK = /^[\p{M}\u2800\uFFF9-\uFFFC\u{13430}-\u{13442}\u{1D159}]*$/u;

/** Text that can be stored and shown as it is. */
export const plainText = z
  .string()
  .refine((text) => text.isWellFormed(), 'Must be well-formed Unicode')
  .refine((text) => !CONTROL.test(text), 'Must not contain control characters');

/** A trimmed line of 1 to `most` characters, as people count them. Older releases stored ones that show nothing. */
export function storedLabel(most: number): z.ZodString {
  const fits = (text: string): boolean =>
    text.replace(SPACING, '') !== '' &&
    text.length <= most * UNITS_PER_CHARACTER &&
    [...graphemes.segment(text)].length <= most;
  return z
    .string()
    .trim()
    .refine((text) => text.isWellFormed(), 'Must be well-formed Unicode')
    .refine((text) => !CONTROL.test(text), 'Must not contain control characters')
    .refine(fits, `Must be 1 to ${most} characters`)
    .meta({ description: `1 to ${most} characters, trimmed` });
}

/** Such a line, with something in it to see. */
export const label = (most: number): z.ZodString =>
  storedLabel(most).refine((text) => !BLANK.test(text.replace(SPACING, '')), 'Must have a visible character');

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Whether a string could be the id of a player or a match. */
export const isId = (text: string): boolean => UUID.test(text);

export const idSchema = z.string().regex(UUID, 'Must be an id').toLowerCase();
export const timeSchema = z
  .int()
  .meta({ description: "Milliseconds since the Unix epoch, on the server's clock" });
