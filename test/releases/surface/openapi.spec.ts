import { describe, expect, it } from '@jest/globals';
import { RELEASES } from '../releases.js';
import { openApiLosses } from './openapi.js';

/** What is lost when the first release's document is edited. */
function lossesAfter(edit) {
  const [old, doctored] = [0, 1].map(() => RELEASES[0].json('openapi.json'));
  const list = doctored.paths['/v1/matches'].get;
  edit({
    ...doctored,
    ...doctored.components.schemas,
    list,
    query: (key) => list.parameters.find(({ name }) => name === key),
  });
  return [...openApiLosses(old, doctored)];
}

const without = (list, test) => list.splice(list.findIndex(test), 1);
const hasType = (type) => (variant) => variant.properties.type.enum.includes(type);
const SUMMARY = 'GET /v1/matches/* 200 application/json';
const NEW_MATCH = 'POST /v1/matches body application/json';

describe('an OpenAPI document', () => {
  it.each([
    ['a new route', (api) => (api.paths['/v1/inbox'] = api.paths['/v1/server'])],
    [
      'a new field in an answer',
      (api) => {
        api.MatchSummary.properties.origin = { type: 'string' };
        api.MatchSummary.required.push('origin');
      },
    ],
    ['a new optional field in a request', (api) => (api.NewMatch.properties.note = { type: 'string' })],
    ['a new refusal code', (api) => api.Refusal.properties.code.enum.push('sealed')],
    [
      'a new event type',
      (api) => api.LiveEvent.oneOf.unshift({ type: 'object', properties: { type: { enum: ['Chatted'] } } }),
    ],
    ['a wider range', (api) => (api.NewMatch.properties.seats.maxItems = 12)],
    ['an answer that is never null', (api) => delete api.MatchSummary.properties.endedAt.nullable],
  ])('loses nothing by %s', (_what, edit) => {
    expect(lossesAfter(edit)).toEqual([]);
  });

  it.each([
    ['GET /v1/leaderboard is gone', (api) => delete api.paths['/v1/leaderboard']],
    [
      'GET /v1/matches/*/analysis 202 is gone',
      (api) => delete api.paths['/v1/matches/{id}/analysis'].get.responses[202],
    ],
    ['GET /v1/server now needs a token', (api) => (api.paths['/v1/server'].get.security = [{ bearer: [] }])],
    ['GET /v1/matches parameters.query.tag is gone', (api) => (api.query('tag').name = 'label')],
    ['GET /v1/matches parameters.query.tag is now required', (api) => (api.query('tag').required = true)],
    [
      'GET /v1/matches parameters.query.status: "lobby" is gone',
      (api) => api.query('status').schema.enum.shift(),
    ],
    [
      'GET /v1/matches parameters.query.tag: string is gone',
      (api) => (api.query('tag').schema.enum = ['league']),
    ],
    [
      'GET /v1/matches parameters.query.tag: pattern was not set, and is "^a"',
      (api) => (api.query('tag').schema.pattern = '^a'),
    ],
    [`${NEW_MATCH}.seed is gone`, (api) => delete api.NewMatch.properties.seed],
    [`${NEW_MATCH}.seed is now required`, (api) => api.NewMatch.required.push('seed')],
    [`${NEW_MATCH}.seats: maxItems was 8, and is 6`, (api) => (api.NewMatch.properties.seats.maxItems = 6)],
    [`${NEW_MATCH}.seats: minItems was 2, and is 3`, (api) => (api.NewMatch.properties.seats.minItems = 3)],
    [`${NEW_MATCH}.title: null is gone`, (api) => delete api.NewMatch.properties.title.nullable],
    [
      `${NEW_MATCH}.seats[](bot).level: default was "medium", and is "easy"`,
      (api) => (api.SeatRequest.oneOf[3].properties.level.default = 'easy'),
    ],
    [`${SUMMARY}.code is gone`, (api) => delete api.MatchSummary.properties.code],
    [
      `${SUMMARY}.code may now be missing`,
      (api) => without(api.MatchSummary.required, (key) => key === 'code'),
    ],
    [`${SUMMARY}.code may now be null`, (api) => (api.MatchSummary.properties.code.nullable = true)],
    [
      `${SUMMARY}.totals[] may now be number`,
      (api) => (api.MatchSummary.properties.totals.items.type = 'number'),
    ],
    [`${SUMMARY}.hand: integer is gone`, (api) => (api.MatchSummary.properties.hand.type = 'string')],
    [
      'message rematch to client is gone',
      ({ info }) => (info.description = info.description.replace('`rematch`', '`next`')),
    ],
    ['message join to server.watch is gone', (api) => delete api.JoinRequest.properties.watch],
    ['message join to server: ack.now is gone', (api) => delete api.JoinAck.properties.now],
    [
      'message command to server: (vote) is gone',
      (api) => without(api.CommandRequest.oneOf, hasType('vote')),
    ],
    [
      'message command to server(ready|turn|call|resign).type: "ready" is gone',
      (api) => api.CommandRequest.oneOf[0].properties.type.enum.shift(),
    ],
    [
      'message events to client.events[]: (RaceLost) is gone',
      (api) => without(api.LiveEvent.oneOf, hasType('RaceLost')),
    ],
    [
      'Refusal.code: "too_late" is gone',
      (api) => without(api.Refusal.properties.code.enum, (code) => code === 'too_late'),
    ],
  ])('shows that %s', (loss, edit) => {
    expect(lossesAfter(edit)).toContain(loss);
  });
});
