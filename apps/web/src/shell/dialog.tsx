import { type MouseEvent, type ReactNode, type RefObject, useEffect, useId, useRef } from 'react';
import { Icon } from './icon.js';

/** Opens a `dialog` as a modal when it is first rendered, and gives the focus back when it goes. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const ref = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    if (ref.current?.open === false) ref.current.showModal();
    ref.current?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return ref;
}

function isOnBackdrop({ target, currentTarget, clientX, clientY }: MouseEvent): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (clientX < left || clientX > right || clientY < top || clientY > bottom);
}

interface DialogProps {
  readonly title: string;
  readonly wide?: boolean;
  /** A press outside does not close it. */
  readonly firm?: boolean;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, wide = false, firm = false, onClose, children }: DialogProps): ReactNode {
  const ref = useModal();
  const titleId = useId();
  // Safari ignores `closedby`, so a click outside is followed by hand.
  const pressedOutside = useRef(false);
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions, jsx-a11y/click-events-have-key-events -- Esc closes it too.
    <dialog
      ref={ref}
      tabIndex={-1}
      className={wide ? 'panel wide' : 'panel'}
      aria-labelledby={titleId}
      onClose={onClose}
      onPointerDown={(press) => void (pressedOutside.current = isOnBackdrop(press))}
      onClick={(click) => !firm && pressedOutside.current && isOnBackdrop(click) && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <button type="button" className="icon-button" aria-label="Close" onClick={onClose}>
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  );
}
