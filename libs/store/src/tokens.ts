import { createHash, randomBytes } from 'node:crypto';

/** A token holds 256 random bits, so a fast hash is enough to keep it. */
export const hashToken = (token: string): Buffer => createHash('sha256').update(token).digest();

export function mintToken(prefix: string): { token: string; tokenHash: Buffer } {
  const token = `${prefix}${randomBytes(32).toString('base64url')}`;
  return { token, tokenHash: hashToken(token) };
}
