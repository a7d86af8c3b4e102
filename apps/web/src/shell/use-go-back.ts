import { useRef } from 'react';

function dropRepeat(click: MouseEvent): void {
  if (click.detail < 2) return;
  click.preventDefault();
  click.stopPropagation();
}

/** The way out of a layer that is a step in the browser's history. It goes back once, however often it is called. */
export function useGoBack(): () => void {
  const gone = useRef(false);
  return () => {
    if (gone.current) return;
    gone.current = true;
    // The second half of a double-click must not press whatever lay beneath.
    addEventListener('click', dropRepeat, { capture: true, once: true });
    history.back();
  };
}
