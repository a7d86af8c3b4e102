import { type CanActivate, Injectable } from '@nestjs/common';
import { Refused } from '../http/refused.js';
import { Shedding } from './shedding.js';

/** For the routes that a gateway turns away first when it is behind. */
@Injectable()
export class ExportGuard implements CanActivate {
  constructor(private readonly shedding: Shedding) {}

  canActivate(): boolean {
    const refusal = this.shedding.check('exports');
    if (refusal !== undefined) throw new Refused(refusal);
    return true;
  }
}
