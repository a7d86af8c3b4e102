import { expect, it } from '@jest/globals';
import { RateCounters } from '../limits/rate-counters.js';
import { RATES } from '../limits/rates-and-caps.js';
import { SignUpCode } from './sign-up-code.js';

function closedWith(signUpCode: string | null) {
  const rates = new RateCounters(null, () => {});
  const limits = { rates, appliesTo: () => true, addressOf: ({ address }) => address };
  const gate = new SignUpCode({ signUpCode }, limits);
  return async (code?: string, address = 'home') => {
    const refusal = await rates.spend('players', address);
    if (refusal !== undefined) return refusal.code;
    return gate.check({ address }, code).then(
      () => 'ok',
      (error) => error.refusal.code,
    );
  };
}

it.each([
  ["Zoë's A+ & co", 'ok'],
  [' ZOE\u0308’S a+ &\u00A0co\u200B\n', 'ok'],
  ["zoë's-a+–&-co", 'ok'],
  ["https://club.example/j/K7QX2M#code=Zo%C3%AB's%20A+%20&%20co", 'ok'],
  ["Zoë's A+ & c", 'code_needed'],
  ["Zoe's A+ & co", 'code_needed'],
  ['#code=%', 'code_needed'],
  ['', 'code_needed'],
  [undefined, 'code_needed'],
])('takes %j as %s', async (code, answer) => {
  expect(await closedWith("Zoë's A+ & co")(code)).toBe(answer);
});

it('ignores a code on an open server', async () => {
  expect(await closedWith(null)('anything')).toBe('ok');
});

it('limits wrong guesses, but counts neither the right code nor a missing one', async () => {
  const signUp = closedWith('otter');
  for (let count = 0; count < 150; count++)
    expect([await signUp(), await signUp('otter')]).toEqual(['code_needed', 'ok']);
  const { most } = RATES.sign_up_codes;
  const guesses = await Promise.all(Array.from({ length: most + 5 }, () => signUp('stoat', 'away')));
  expect(guesses.filter((answer) => answer === 'code_needed')).toHaveLength(most);
  expect([await signUp('otter', 'away'), await signUp('otter')]).toEqual(['rate_limited', 'ok']);
});
