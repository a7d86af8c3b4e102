import { expect, it } from '@jest/globals';
import { Registry } from 'prom-client';
import { Admission } from './admission.js';
import { Shedding } from './shedding.js';

it.each([
  ['with room to spare', 0.2, 0, 20],
  ['that is nearly full', 0.5, 0, 5],
  ['that is behind', 0.2, 35, 2],
])('paces the matches that open on a gateway %s', (_name, crowding, lagMs, aSecond) => {
  const shedding = new Shedding({ shedding: true }, { dataDir: null }, new Registry());
  shedding.crowding.share = crowding;
  shedding.lag.ms = lagMs;
  expect(1000 / new Admission(shedding, null).spacingMs).toBe(aSecond);
});
