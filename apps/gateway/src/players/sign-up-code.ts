import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { refuse } from '@nertz/domain';
import { plainSignUpCode, signUpCodeIn } from '@nertz/protocol';
import { hashToken } from '@nertz/store';
import { Injectable } from '@nestjs/common';
import { HttpSettings } from '../dependencies/settings.js';
import { Refused } from '../http/refused.js';
import { Limits } from '../limits/limits.js';

const MISSING = refuse('code_needed', 'This server needs a sign-up code. Ask whoever runs it.', {
  field: 'code',
});
const WRONG = refuse('code_needed', 'That is not this server’s sign-up code.', { field: 'code' });

/** Keeps outsiders from signing up, on a server that has a code. */
@Injectable()
export class SignUpCode {
  constructor(
    private readonly settings: HttpSettings,
    private readonly limits: Limits,
  ) {}

  /** Throws unless the request may create a player. */
  async check(request: IncomingMessage, given = ''): Promise<void> {
    const { signUpCode } = this.settings;
    if (signUpCode === null) return;
    const code = signUpCodeIn(given);
    // Hashes have one length, so comparing them does not tell even the code's.
    const right = timingSafeEqual(hashToken(code), hashToken(plainSignUpCode(signUpCode)));
    let refusal = right ? undefined : code === '' ? MISSING : WRONG;
    if (this.limits.appliesTo(request)) {
      const { rates } = this.limits;
      const address = this.limits.addressOf(request);
      // A right code is paid for too, and refunded, so that past the limit no answer tells right from wrong.
      if (code !== '') refusal = (await rates.spend('sign_up_codes', address)) ?? refusal;
      await rates.refund(refusal === undefined ? 'sign_up_codes' : 'players', address);
    }
    if (refusal !== undefined) throw new Refused(refusal);
  }
}
