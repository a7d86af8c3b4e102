import { expect, it } from '@jest/globals';
import { isOutage } from './failures.js';

const failure = (fields, message = 'It failed') => Object.assign(new Error(message), fields);

it.each([
  failure({ code: '57P01' }),
  failure({ code: '25006' }),
  failure({ code: 'ECONNREFUSED' }),
  failure({ code: 'ENOENT', syscall: 'connect' }),
  failure({}, 'Connection terminated unexpectedly'),
  failure({}, 'timeout exceeded when trying to connect'),
  failure({}, 'Query read timeout'),
])('takes %p for an outage', (error) => expect(isOutage(error)).toBe(true));

it.each([
  failure({ code: 'ERR_INVALID_ARG_TYPE' }),
  failure({ code: 'ERR_BUFFER_TOO_LARGE' }),
  failure({ code: 'ENOENT', syscall: 'open' }),
  failure({ code: '42703' }),
  failure({}, "Cannot read properties of undefined (reading 'timeout')"),
])('takes %p for a bug', (error) => expect(isOutage(error)).toBe(false));
