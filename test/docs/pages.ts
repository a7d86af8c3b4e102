import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

const FENCED = /^```(\w*)\n(.*?)^```/gms;
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');

export const proseOf = (page: string) => read(page).replace(FENCED, '');

export const codeIn = (page: string, language: string) =>
  [...read(page).matchAll(FENCED)].filter(([, tag]) => tag === language).map(([, , code]) => code);
