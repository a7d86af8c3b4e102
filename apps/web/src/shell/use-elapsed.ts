import { useEffect, useState } from 'react';

/** Whether `running` has been true for this long without a break. */
export function useElapsed(ms: number, running = true): boolean {
  const [elapsed, setElapsed] = useState(false);
  useEffect(() => {
    if (!running) return undefined;
    const timer = setTimeout(() => setElapsed(true), ms);
    return () => {
      clearTimeout(timer);
      setElapsed(false);
    };
  }, [ms, running]);
  return elapsed && running;
}
