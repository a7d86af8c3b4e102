import './help.css';
import type { LaidCard } from '@nertz/domain';
import type { ReactNode } from 'react';
import { LooseCard } from '../cards/card-face.js';
import { Dialog } from './dialog.js';
import { Toggle } from './fields.js';
import { prefer, usePreferences } from './preferences.js';

interface Step {
  readonly title: string;
  readonly text: string;
  readonly shape: 'heap' | 'row' | 'run';
  readonly cards: readonly (LaidCard | 'back')[];
}

const STEPS: readonly Step[] = [
  {
    title: 'Empty your Nertz pile',
    text: 'It is the pile on your left. There are no turns: the first to empty theirs calls Nertz, and the hand ends.',
    shape: 'heap',
    cards: ['back', 'back', '7C'],
  },
  {
    title: 'Race to the middle',
    text: 'Any Ace starts a foundation. Anyone may build on it, up in suit. The quicker card gets the spot.',
    shape: 'row',
    cards: ['AH', '2H', '3H'],
  },
  {
    title: 'Make room in your work piles',
    text: 'Build down, red on black and black on red. A space takes any card: save it for the Nertz pile.',
    shape: 'run',
    cards: ['9S', '8D', '7C'],
  },
  {
    title: 'Turn the stock for more',
    text: 'It turns three cards at a time, as often as you like. If everyone is stuck, every stock shifts by a card.',
    shape: 'row',
    cards: ['JD', 'back'],
  },
];

const KEYS = [
  ['Space', 'Turn the stock'],
  ['Q', 'Play the Nertz card'],
  ['W', 'Play the waste card'],
  ['1–6', 'Play from a work pile'],
  ['Shift', 'With Q, W or 1–6: pick up'],
  ['F', 'Put down in the middle, or 1–6 on a pile'],
  ['N', 'Call Nertz'],
  ['V', 'Vote that you are stuck'],
] as const;

export function HowToPlay({ onClose }: { readonly onClose: () => void }): ReactNode {
  const { hints } = usePreferences();
  return (
    <Dialog title="How to play" wide onClose={onClose}>
      <div className="stack">
        <ol className="steps">
          {STEPS.map(({ title, text, shape, cards }) => (
            <li key={title}>
              <figure className={`felt ${shape}`} aria-hidden="true">
                {cards.map((card, index) =>
                  card === 'back' ? (
                    <span key={index} className="loose-card step-back seat-0" />
                  ) : (
                    <LooseCard key={index} card={card} />
                  ),
                )}
              </figure>
              <div>
                <h3>{title}</h3>
                <p className="muted">{text}</p>
              </div>
            </li>
          ))}
        </ol>
        <p className="scoring">
          <b>Tap a card</b> to send it to its best spot, or drag it. Each of your cards in the middle scores{' '}
          <b>+1</b>, and each left in your Nertz pile <b>−2</b>.
        </p>
        <dl className="keys">
          {KEYS.map(([key, meaning]) => (
            <div key={key}>
              <dt>
                <kbd>{key}</kbd>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <Toggle
          label="Show hints"
          note="Points to a good move when you pause."
          checked={hints}
          onChange={(on) => prefer({ hints: on })}
        />
      </div>
    </Dialog>
  );
}
