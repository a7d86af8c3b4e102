import { expect, it } from '@jest/globals';
import { urlOf } from './url-of.js';

const ID = '0b9f6c1e-52d7-4a38-9c41-7e2a5d803f16';

it.each([
  [`localhost:3000/v1/matches/${ID}`, 'http://'],
  [`127.0.0.1/replay/${ID}`, 'http://'],
  ['[::1]:8000/saved.json', 'http://'],
  ['den:3000/v1/replays?tag=league', 'http://'],
  [`nertz.example.org/m/${ID}`, 'https://'],
  ['http://nertz.example.org/saved.json', ''],
])('takes %s for a URL', (source, scheme) => {
  expect(urlOf(source)).toBe(scheme + source);
});

it.each([
  '-',
  'replay.json',
  'replay.zip',
  'replay.json:12',
  'saved.old/replay.json',
  '12:30/replay.json',
  'localhost/replay.json',
  `saved/matches/${ID}`,
  `saved.old/matches/${ID}.json`,
  `../matches/${ID}`,
  `./localhost:3000/matches/${ID}`,
  `C:/matches/${ID}`,
])('takes %s for a file, though there is none', (source) => {
  expect(urlOf(source)).toBeNull();
});
