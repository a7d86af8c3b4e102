// Preloaded by clock.js. It moves the process's wall clock, and leaves its timers alone.
const shiftMs = Number(new URL(import.meta.url).searchParams.get('ms'));
const realNow = Date.now;

Date.now = () => realNow() + shiftMs;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length === 0 ? [Date.now()] : args, newTarget),
});
