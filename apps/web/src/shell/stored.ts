import { useSyncExternalStore } from 'react';
import { BASE_PATH } from './base-path.js';

/** A value kept in this browser and shared by its tabs. Where storage is barred, it lasts until a reload. */
export class Stored<Value> {
  private value: Value;
  private readonly listeners = new Set<() => void>();

  /** @param revive Makes a sound value of whatever was saved, null included. */
  constructor(
    private readonly key: string,
    private readonly revive: (saved: unknown) => Value,
  ) {
    this.value = this.read();
    addEventListener('storage', (event) => {
      if (event.key === key + BASE_PATH) this.announce(this.read());
    });
  }

  readonly get = (): Value => this.value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(value: Value): void {
    try {
      localStorage.setItem(this.key + BASE_PATH, JSON.stringify(value));
    } catch {
      // Storage is barred or full.
    }
    this.announce(value);
  }

  /** Waits for a value that passes `test`, or at most for `limitMs`. */
  until(test: (value: Value) => boolean, limitMs?: number): Promise<void> {
    return new Promise((resolve) => {
      const done = (): void => {
        stop();
        resolve();
      };
      const stop = this.subscribe(() => test(this.value) && done());
      if (test(this.value)) done();
      else if (limitMs !== undefined) setTimeout(done, limitMs);
    });
  }

  /** Removes what the site saved before it moved under a path. What is at the root may also be another site's. */
  dropFormer(isOurs: (value: Value) => boolean): void {
    try {
      if (isOurs(this.revive(JSON.parse(localStorage.getItem(this.key) ?? 'null'))))
        localStorage.removeItem(this.key);
    } catch {
      // Storage is barred, or holds something else.
    }
  }

  private read(): Value {
    try {
      // Sites under one host share its storage. One that has moved from the root keeps what it saved there.
      const saved = localStorage.getItem(this.key + BASE_PATH) ?? localStorage.getItem(this.key);
      return this.revive(JSON.parse(saved ?? 'null'));
    } catch {
      return this.revive(null);
    }
  }

  private announce(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }
}

/** `defaults`, with each saved field that still has the right type. */
export function savedOver<Value extends object>(defaults: Value, saved: unknown): Value {
  const kept = Object.entries(saved ?? {}).filter(
    ([key, value]) => typeof value === typeof defaults[key as keyof Value],
  );
  return { ...defaults, ...Object.fromEntries(kept) };
}

export const useStored = <Value>(stored: Stored<Value>): Value =>
  useSyncExternalStore(stored.subscribe, stored.get);
