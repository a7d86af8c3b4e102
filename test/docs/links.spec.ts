import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { PAGES, proseOf, ROOT } from './pages.js';

/** A page's relative links and images, with their paths from the root. */
const linksIn = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([link, path, anchor]) => ({
    link,
    path: path === '' ? page : join(dirname(page), path),
    anchor,
  }));

/** The anchors that GitHub gives to a page's headings. */
const anchorsIn = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  it.each(PAGES)('has no broken link in %s', (page) => {
    const broken = linksIn(page).filter(
      ({ path, anchor }) =>
        !existsSync(join(ROOT, path)) || (anchor !== undefined && !anchorsIn(path).includes(anchor)),
    );
    expect(broken.map(({ link }) => link)).toEqual([]);
  });

  it('has every page linked from the README', () => {
    const linked = new Set(linksIn('README.md').map(({ path }) => path));
    expect(PAGES.filter((page) => !linked.has(page))).toEqual(['README.md']);
  });
});
