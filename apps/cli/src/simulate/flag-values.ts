import type { Rules } from '@nertz/domain';
import { ruleOverridesSchema } from '@nertz/protocol';
import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export function share(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a share from 0 to 1, such as 0.01.');
}

export const listOf =
  (parse: (text: string) => number) =>
  (text: string): number[] =>
    text.split(',').map(parse);

export const repeated =
  (parse: (text: string) => string = String) =>
  (text: string, earlier: readonly string[] = []): string[] => [...earlier, parse(text)];

export function commandLine(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('Give the command that starts your program, such as "python3 my-bot.py".');
}

function valueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Adds one `key=value` to the house rules so far. A key alone turns a rule on. */
export function addRule(text: string, rules: Partial<Rules> = {}): Partial<Rules> {
  const [key = '', ...value] = text.split('=');
  const keys = Object.keys(ruleOverridesSchema.shape);
  if (!keys.includes(key))
    throw new InvalidArgumentError(`"${key}" is not a house rule. They are: ${keys.join(', ')}.`);
  const parsed = ruleOverridesSchema.safeParse({ [key]: value.length === 0 || valueOf(value.join('=')) });
  if (!parsed.success) throw new InvalidArgumentError(`${key}: ${parsed.error.issues[0]?.message}.`);
  return { ...rules, ...parsed.data };
}
