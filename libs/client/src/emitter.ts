type Listeners<Events> = { [Name in keyof Events]?: ReadonlySet<(value: Events[Name]) => void> };

export class Emitter<Events> {
  private readonly listeners: Listeners<Events> = {};

  /** Gives the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void): () => void {
    // Sets are replaced, not changed: a listener added during an emit must not hear that emit.
    this.listeners[name] = new Set(this.listeners[name]).add(listener);
    return () => {
      const rest = new Set(this.listeners[name]);
      rest.delete(listener);
      this.listeners[name] = rest;
    };
  }

  emit<Name extends keyof Events>(name: Name, value: Events[Name]): void {
    for (const listener of this.listeners[name] ?? []) {
      try {
        listener(value);
      } catch (error) {
        // A listener's bug is still uncaught, but must not leave the table half updated.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
