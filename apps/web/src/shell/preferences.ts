import { useLayoutEffect } from 'react';
import { savedOver, Stored, useStored } from './stored.js';

export interface Preferences {
  readonly sound: boolean;
  readonly fourColours: boolean;
  readonly hints: boolean;
  readonly leftHanded: boolean;
  /** Other players' reactions are shown. */
  readonly reactions: boolean;
  readonly theme: 'system' | 'light' | 'dark';
}

const DEFAULTS: Preferences = {
  sound: true,
  fourColours: false,
  hints: false,
  leftHanded: false,
  reactions: true,
  theme: 'system',
};

export const preferences = new Stored('nertz.preferences', (saved) => savedOver(DEFAULTS, saved));

export const prefer = (change: Partial<Preferences>): void =>
  preferences.set({ ...preferences.get(), ...change });

export const usePreferences = (): Preferences => useStored(preferences);

/** Hands the preferences that are a matter of style to the style sheets. */
export function useAppliedPreferences(): void {
  const { theme, fourColours } = usePreferences();
  useLayoutEffect(() => {
    document.documentElement.setAttribute('data-theme', theme);
    document.documentElement.toggleAttribute('data-four-colours', fourColours);
  }, [theme, fourColours]);
}
