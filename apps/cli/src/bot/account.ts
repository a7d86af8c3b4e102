import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { type NertzClient, NertzError } from '@nertz/client';
import { messageOf, UserError } from '../user-error.js';
import type { BotFlags } from './bot-flags.js';

function fileFailed(error: unknown): never {
  throw new UserError(`Cannot use the token file: ${messageOf(error)}`);
}

function signUpFailed(error: unknown): never {
  if (!(error instanceof NertzError) || error.code !== 'code_needed') throw error;
  throw new UserError(`${error.message} Give the code with --sign-up-code.`);
}

async function tokenIn(file: string | undefined): Promise<string> {
  if (file === undefined || !existsSync(file)) return '';
  return (await readFile(file, 'utf8').catch(fileFailed)).trim();
}

/** Gives the client the token in the file, or else the one in the flag, or else a new account's. The file then keeps it. */
export async function signIn(
  client: NertzClient,
  { token, tokenFile, name, signUpCode }: BotFlags,
): Promise<void> {
  const kept = await tokenIn(tokenFile);
  const player =
    kept || token ? null : await client.signUp({ name, kind: 'bot', code: signUpCode }).catch(signUpFailed);
  client.token = player?.token ?? (kept || token);
  if (tokenFile !== undefined && kept === '')
    await writeFile(tokenFile, `${client.token}\n`, { mode: 0o600 }).catch(fileFailed);
  if (player === null) return;
  const again =
    tokenFile === undefined
      ? `To play as it again, set NERTZ_TOKEN=${player.token}`
      : `Its token is in ${tokenFile}`;
  console.log(`Signed up as ${player.name}. ${again}`);
}
