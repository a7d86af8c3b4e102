/** The path that the site lies under, such as `/nertz`; empty at the root. The gateway writes it into the page. */
export const BASE_PATH = document.documentElement.dataset['basePath'] ?? '';

/** The site's address, as this browser reaches it. */
export const SITE_URL = location.origin + BASE_PATH;

/** For a plain `<a>`, an `<img>` or `history`. The router's links, redirects and hooks add the base path themselves. */
export const withBasePath = (path: string): string => BASE_PATH + path;

/** The gateway also answers at its root, where the router would find no page. */
export function moveUnderBasePath(): void {
  const { pathname, search, hash } = location;
  if (pathname.startsWith(`${BASE_PATH}/`)) return;
  history.replaceState(null, '', withBasePath(pathname === BASE_PATH ? '/' : pathname) + search + hash);
}
