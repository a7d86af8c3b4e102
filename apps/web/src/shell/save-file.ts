/** Some browsers read a saved file's address only some time after the click. */
const KEPT_MS = 60_000;

/** Hands the browser a download that a plain link could not fetch, such as one that needs a token. */
export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
