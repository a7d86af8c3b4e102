const LINK = /\/[jmt]\/((?:[\w-]|%20)+)/i;
/** What an address would take for its own, and what a sentence leaves around a code. */
const STRAY = /[./\\?#%"'“”‘’<>()!,;:]/g;

/** The invite code or id in what was pasted: the code alone, a link, or a message that holds a link. */
export const inviteIn = (pasted: string): string =>
  LINK.exec(pasted)?.[1]?.replaceAll('%20', '') ?? (pasted.replace(STRAY, '').trim() || '-');
