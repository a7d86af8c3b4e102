import { expect, it } from '@jest/globals';
import { Registry } from 'prom-client';
import { Shedding } from './shedding.js';

it.each([
  ['Postgres', null, false],
  ['the embedded database', 'data', true],
])('knows whether half of its time fills a gateway on %s', (_name, dataDir, isFull) => {
  const shedding = new Shedding({ shedding: true }, { dataDir }, new Registry());
  shedding.crowding.share = 0.5;
  expect(shedding.isFull).toBe(isFull);
});
