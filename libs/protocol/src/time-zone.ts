/** `Intl` also takes offsets, and abbreviations such as BST, which it reads as Bangladesh. These few are IANA's own. */
const NOT_IANA = /^[-+−]|^(?!gmt|uct|[cemw]et|[ehm]st)[a-z]{2}t$/i;

/** An IANA time zone's name, from any letter case; null if there is no such zone. */
export function readTimeZone(text: string): string | null {
  // The unescaped plus sign of Etc/GMT+5 reaches the server as a space.
  const timeZone = text.trim().replace(' ', '+');
  if (NOT_IANA.test(timeZone)) return null;
  try {
    return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return null;
  }
}
