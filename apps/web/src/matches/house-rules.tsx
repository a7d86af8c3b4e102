import { BOT_LEVELS, type Rules } from '@nertz/domain';
import { Fragment, type ReactNode, useState } from 'react';
import { counted } from '../cards/card-names.js';
import { Failure, type Fallible } from '../shell/failure.js';
import { Select, Toggle } from '../shell/fields.js';
import { scoringWords, VARIANTS, variantWords, winningWords } from '../shell/rule-words.js';

interface Props {
  readonly rules: Rules;
  readonly onChange: (change: Partial<Rules>) => void;
  /** The request that the last change made. Its failure is shown beside that rule. */
  readonly request?: Fallible;
  /** Rules that are not the reader's to choose. */
  readonly fixed?: readonly (keyof Rules)[];
}

const numbered = (values: number[], label: (value: number) => string = String): [number, string][] =>
  values.map((value) => [value, label(value)]);

/** The usual targets, and any other that has been set. */
export const targetsFor = ({ targetScore = 100 }: Partial<Rules>): [number, string][] =>
  numbered([...new Set([100, 50, 25, targetScore])]);

export function HouseRules({ rules, onChange, request, fixed = [] }: Props): ReactNode {
  const [last, setLast] = useState<keyof Rules | null>(null);
  function change<Key extends keyof Rules>(key: Key, value: Rules[Key]): void {
    setLast(key);
    onChange({ [key]: value });
  }
  const refusal = (key: keyof Rules): ReactNode => key === last && request && <Failure of={request} />;
  const select = <Key extends keyof Rules>(
    key: Key,
    label: string,
    options: [Rules[Key], string][],
  ): ReactNode =>
    !fixed.includes(key) && (
      <>
        <Select label={label} value={rules[key]} options={options} onChange={(value) => change(key, value)} />
        {refusal(key)}
      </>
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
      {VARIANTS.filter(([key]) => !fixed.includes(key)).map(([key, label, note]) => (
        <Fragment key={key}>
          <Toggle label={label} note={note} checked={rules[key]} onChange={(on) => change(key, on)} />
          {refusal(key)}
        </Fragment>
      ))}
    </div>
  );
}

export function RulesInWords({ rules }: Pick<Props, 'rules'>): ReactNode {
  const sentences = [
    winningWords(rules),
    `${counted(rules.nertzPileSize, 'card')} in the Nertz pile, ${rules.workPiles} work piles, and the stock turns by ${rules.turnCount}.`,
    scoringWords(rules),
    ...variantWords(rules),
  ];
  return <p className="muted">{sentences.join(' ')}</p>;
}
