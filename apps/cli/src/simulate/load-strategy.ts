import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Strategy, StrategyError } from '@nertz/bots';

/** Imports a user's strategy file, which runs its code. Throws a `StrategyError` that names the file and the cause. */
export async function loadStrategy(path: string): Promise<Strategy> {
  const file = await stat(path).catch(() => null);
  if (!file?.isFile()) throw new StrategyError(`There is no strategy file at ${resolve(path)}.`);
  let exports: { readonly default?: unknown };
  try {
    exports = await import(pathToFileURL(path).href);
  } catch (cause) {
    const hint =
      cause instanceof SyntaxError
        ? ` "node --check ${path}" shows where. Outside a package of ES modules, name the file .mjs.`
        : '';
    throw new StrategyError(`Cannot load ${path}: ${String(cause)}.${hint}`, { cause });
  }
  if (typeof exports.default !== 'function') {
    throw new StrategyError(
      `${path} must export a function by default, such as: export default ({ legalMoves }) => legalMoves[0];`,
    );
  }
  return exports.default as Strategy;
}
