import type { KeyboardEvent, ReactNode } from 'react';

const focus = (sheet: HTMLElement | null): void => sheet?.focus({ preventScroll: true });

/** Enter takes the way on. Its button does not have the focus, or a late turn of the stock would press it. */
function goOn({ key, repeat, target, currentTarget }: KeyboardEvent): void {
  if (key !== 'Enter' || repeat || target !== currentTarget) return;
  currentTarget.querySelector<HTMLElement>(':scope > footer > .actions > .primary')?.click();
}

/** The frame of a score sheet, which ends with a footer of ways on. */
export function Sheet({
  final,
  children,
}: {
  readonly final: boolean;
  readonly children: ReactNode;
}): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions
    <section
      ref={focus}
      tabIndex={-1}
      className={final ? 'panel sheet stack final' : 'panel sheet stack'}
      aria-label="Score sheet"
      onKeyDown={goOn}
    >
      {children}
    </section>
  );
}
