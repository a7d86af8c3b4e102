/** The settings under which `nertz` starts at the time `now`, and counts on from there. */
export function clockAt(now) {
  const preload = new URL(`shift-clock.js?ms=${now - Date.now()}`, import.meta.url);
  return { NODE_OPTIONS: `--import=${preload.href}` };
}
