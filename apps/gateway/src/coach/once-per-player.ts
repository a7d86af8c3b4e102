import { isId } from '@nertz/protocol';
import { hashToken } from '@nertz/store';
import type { LimitCheck } from '../limits/limit.js';

/** A client asks again and again while hands are being studied, so each player is paid for once. `me` goes by its token. */
export const oncePerPlayer: LimitCheck = ({ limits, address, request: { params, headers } }) =>
  limits.rates.spendOnce(
    'coaching',
    address,
    isId(params.id) ? params.id.toLowerCase() : hashToken(headers.authorization ?? '').toString('hex'),
  );
