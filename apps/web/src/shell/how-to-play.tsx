import './help.css';
import { type LaidCard, PRESETS, type Rules } from '@nertz/domain';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { LooseCard } from '../cards/card-face.js';
import { counted } from '../cards/card-names.js';
import { Dialog } from './dialog.js';
import { Toggle } from './fields.js';
import { prefer, usePreferences } from './preferences.js';
import { scoringWords, variantWords, winningWords } from './rule-words.js';

interface Step {
  readonly title: string;
  readonly text: string;
  readonly shape: 'heap' | 'row' | 'run';
  readonly cards: readonly (LaidCard | 'back')[];
}

const stepsUnder = ({ nertzPileSize, turnCount, autoCall }: Rules, leftHanded: boolean): Step[] => [
  {
    title: 'Empty your Nertz pile',
    text: `It is the pile of ${nertzPileSize} on your ${leftHanded ? 'right' : 'left'}. There are no turns: the first to empty theirs ${autoCall ? 'ends the hand' : 'calls Nertz, and the hand ends'}.`,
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
    text: `It turns ${counted(turnCount, 'card')} at a time, as often as you like. If everyone is stuck, every stock shifts by a card.`,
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

interface Props {
  /** Those of the table that the reader is at. Away from a table, the guided hand is offered too. */
  readonly rules?: Rules;
  readonly note?: string;
  readonly onClose: () => void;
}

export function HowToPlay({ rules: tableRules, note, onClose }: Props): ReactNode {
  const { hints, leftHanded } = usePreferences();
  const rules = tableRules ?? PRESETS.standard;
  return (
    <Dialog title="How to play" wide onClose={onClose}>
      <div className="stack">
        {note !== undefined && <output className="muted">{note}</output>}
        <ol className="steps">
          {stepsUnder(rules, leftHanded).map(({ title, text, shape, cards }) => (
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
          {scoringWords(rules)} <b>{winningWords(rules)}</b>
        </p>
        <p>
          <b>Tap a card</b> to send it to its best spot, or drag it. {variantWords(rules).join(' ')}
          {tableRules === undefined && <Link href="/learn">Try it in a guided hand.</Link>}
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
