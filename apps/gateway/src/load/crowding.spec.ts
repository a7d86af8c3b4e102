import { expect, it } from '@jest/globals';
import { Crowding } from './crowding.js';

it.each([
  ['people alone', { places: 2000, events: 1300, reads: 0 }, 0.9],
  ['people, and as much again in downloads', { places: 2000, events: 1300, reads: 130 }, 0.45],
  ['mostly bots that go as fast as they can', { places: 400, events: 4000, reads: 0 }, 0.09],
  ['many places at which nobody moves', { places: 2000, events: 0, reads: 0 }, 0],
  ['a few people, and something else', { places: 40, events: 25, reads: 0 }, 0],
])('takes the part of a busy event loop that is owed to people, with %s', (_name, load, share) => {
  const crowding = new Crowding();
  for (let second = 0; second < 30; second++) {
    crowding.committed(load.events);
    for (let read = 0; read < load.reads; read++) crowding.read();
    crowding.sample(1000, 0.9, load.places);
  }
  expect(crowding.share).toBeCloseTo(share);
});
