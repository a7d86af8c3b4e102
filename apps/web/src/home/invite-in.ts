const LINK = /\/[jmt]\/((?:[\w-]|%20)+)/i;
/** Codes have no vowels, so no word of a message is taken for one. */
const CODE = /\b[2-9B-DF-HJKMNP-TV-XZ]{6}\b/i;
/** In two halves it must be in capitals, or "btw" would do for one. */
const SPLIT_CODE = /\b[2-9B-DF-HJKMNP-TV-XZ]{3}[ -][2-9B-DF-HJKMNP-TV-XZ]{3}\b/;
/** What an address would take for its own, and what a sentence leaves around a code. */
const STRAY = /[./\\?#%"'“”‘’<>()!,;:]/g;

/** The invite code or id in what was pasted: the code alone, a link, or a message that holds either. */
export const inviteIn = (pasted: string): string =>
  LINK.exec(pasted)?.[1]?.replaceAll('%20', '') ??
  (CODE.exec(pasted) ?? SPLIT_CODE.exec(pasted))?.[0] ??
  (pasted.replace(STRAY, '').trim() || '-');
