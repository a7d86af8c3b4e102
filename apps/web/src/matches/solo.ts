import { useLayoutEffect } from 'react';
import { asPlayer, client, useIdentity } from '../shell/identity.js';
import { goToPlay } from '../shell/paths.js';
import { prefer } from '../shell/preferences.js';
import { SHORT } from '../shell/short-match.js';
import { Stored } from '../shell/stored.js';
import { changeSetup, rivalSeats, setup } from './setup.js';

const welcomed = new Stored('nertz.welcomed', (saved) => saved === true);

/** On a first visit, turns hints on and makes the first match short. The first page shows both, and can undo them. */
export function useWelcome(): void {
  const known = useIdentity() !== null;
  useLayoutEffect(() => {
    if (welcomed.get()) return;
    welcomed.set(true);
    if (known) return;
    prefer({ hints: true });
    changeSetup({ short: true });
  }, [known]);
}

/** Deals the first page's table against bots. Only one match is short, unless it is asked for again. */
export async function playSolo(): Promise<void> {
  const chosen = setup.get();
  const rules = { ...chosen.rules, ...(chosen.short && SHORT) };
  const { id } = await asPlayer(() =>
    client.createMatch({ rules, seats: rivalSeats(chosen, chosen.rivals) }),
  );
  goToPlay(id);
  changeSetup({ short: false });
}
