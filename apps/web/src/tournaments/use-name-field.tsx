import { type ReactNode, useState } from 'react';
import { isGuestName } from '../shell/guest-name.js';
import { rename, useIdentity } from '../shell/identity.js';
import { TextField } from './text-field.js';

/** Asks a visitor or a nameless guest for their name, since others must find them in a list. */
export function useNameField(): { field: ReactNode; save: () => Promise<void> } {
  const saved = useIdentity()?.name;
  const [name, setName] = useState('');
  const asks = saved === undefined || isGuestName(saved);
  return {
    field: asks && <TextField label="Your name" required value={name} onChange={setName} />,
    save: async () => (asks ? rename(name) : undefined),
  };
}
