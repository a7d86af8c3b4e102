import { useCallback } from 'react';
import { asVisitor, client } from '../identity/identity.js';
import { type Loaded, useLoaded } from '../shell/use-loaded.js';
import { Reel } from './reel.js';

export const useReel = (matchId: string): Loaded<Reel> =>
  useLoaded(useCallback(async () => new Reel(await asVisitor(() => client.getReplay(matchId))), [matchId]));
