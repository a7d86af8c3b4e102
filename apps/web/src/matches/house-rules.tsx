import { BOT_LEVELS, type Rules } from '@nertz/domain';
import type { ReactNode } from 'react';
import { counted } from '../cards/card-names.js';
import { Choice, Select, Toggle } from '../shell/fields.js';

export const LEVEL_NAMES = { easy: 'Easy', medium: 'Medium', hard: 'Hard', expert: 'Expert' } as const;

const VARIANTS = [
  ['jokers', 'Jokers', 'Each deck has two jokers, which stand for any card.'],
  ['slideUnder', 'Sliding under', 'While you have a space, a card may go beneath a pile that it fits.'],
  ['autoCall', 'Automatic call', 'Emptying a Nertz pile ends the hand at once.'],
  ['sameDeal', 'Same deal', 'Everyone gets the same shuffle.'],
] as const;

interface Props {
  readonly rules: Rules;
  readonly onChange: (change: Partial<Rules>) => void;
}

const numbered = (values: number[], label: (value: number) => string = String): [number, string][] =>
  values.map((value) => [value, label(value)]);

export function TargetChoice({ rules, onChange }: Props): ReactNode {
  const targets = [...new Set([100, 50, 25, rules.targetScore])];
  return (
    <Choice
      label="Points to win"
      value={rules.targetScore}
      options={numbered(targets)}
      onChange={(targetScore) => onChange({ targetScore })}
    />
  );
}

export function HouseRules({ rules, onChange }: Props): ReactNode {
  const select = <Key extends keyof Rules>(
    key: Key,
    label: string,
    options: [Rules[Key], string][],
  ): ReactNode => (
    <Select
      label={label}
      value={rules[key]}
      options={options}
      onChange={(value) => onChange({ [key]: value })}
    />
  );
  const cards = (count: number): string => counted(count, 'card');
  const points = (count: number): string => (count === 0 ? 'nothing' : counted(count, 'point'));
  return (
    <div className="stack">
      {select('nertzPileSize', 'The Nertz pile has', numbered([5, 7, 9, 10, 11, 12, 13, 15], cards))}
      {select(
        'workPiles',
        'Each player has',
        numbered([4, 5, 6], (count) => counted(count, 'work pile')),
      )}
      {select('turnCount', 'The stock turns by', numbered([1, 2, 3], cards))}
      {select('penaltyPerCard', 'A Nertz card left costs', numbered([0, 1, 2, 3], points))}
      {select('callBonus', 'Calling Nertz earns', numbered([0, 5, 10, 25], points))}
      {select('standIn', 'Whoever is away gets', [
        ['none', 'no stand-in'],
        ...BOT_LEVELS.map((level): [Rules['standIn'], string] => [level, `the ${level} bot`]),
      ])}
      {VARIANTS.map(([key, label, note]) => (
        <Toggle
          key={key}
          label={label}
          note={note}
          checked={rules[key]}
          onChange={(on) => onChange({ [key]: on })}
        />
      ))}
    </div>
  );
}

export function RulesInWords({ rules }: Pick<Props, 'rules'>): ReactNode {
  const sentences = [
    `First to ${rules.targetScore} wins.`,
    `${counted(rules.nertzPileSize, 'card')} in the Nertz pile, ${rules.workPiles} work piles, and the stock turns by ${rules.turnCount}.`,
    `A card in the middle earns 1 point, and a Nertz card left costs ${rules.penaltyPerCard}.`,
    ...(rules.callBonus > 0 ? [`Calling Nertz earns ${rules.callBonus}.`] : []),
    ...VARIANTS.flatMap(([key, , note]) => (rules[key] ? [note] : [])),
  ];
  return <p className="muted">{sentences.join(' ')}</p>;
}
