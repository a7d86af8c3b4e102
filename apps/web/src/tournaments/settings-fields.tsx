import { LIMITS } from '@nertz/protocol';
import { type ReactNode, useState } from 'react';
import { counted } from '../cards/card-names.js';
import { HouseRules } from '../matches/house-rules.js';
import { Choice, Select, Toggle } from '../shell/fields.js';
import { type Draft, localTime } from './draft.js';
import { TextField } from './text-field.js';

export const MAX_ROUNDS = 12;
const MAX_HANDS = 10;
const BREAKS_MS = [0, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000];
const FURTHEST_START_MS = 365 * 86_400_000;
const KINDS = [
  ['any', 'Anybody'],
  ['human', 'People'],
  ['bot', 'Bots'],
] as const;

const numbers = (least: number, most: number): [number, string][] =>
  Array.from({ length: most - least + 1 }, (_, index) => [least + index, String(least + index)]);

function breakWords(ms: number): string {
  if (ms === 0) return 'none';
  return ms % 60_000 === 0 ? counted(ms / 60_000, 'minute') : counted(ms / 1000, 'second');
}

interface FieldsProps {
  readonly draft: Draft;
  readonly onChange: (change: Partial<Draft>) => void;
}

function StartField({ draft: { startsAt }, onChange }: FieldsProps): ReactNode {
  const [latest] = useState(() => localTime(Date.now() + FURTHEST_START_MS));
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ');
  return (
    <TextField
      label="Start time"
      type="datetime-local"
      note={`On your own clock (${zone}). Leave it empty to start the tournament yourself.`}
      max={latest}
      // The field keeps its own text, since a time that is half typed has no value.
      defaultValue={startsAt === null ? '' : localTime(startsAt)}
      onChange={(text) => onChange({ startsAt: new Date(text).getTime() || null })}
    />
  );
}

interface Props extends FieldsProps {
  /** The rounds that have begun; null before the start, while anything can change. */
  readonly begun: number | null;
}

export function SettingsFields({ draft, begun, onChange }: Props): ReactNode {
  const [unfolded] = useState(draft.league !== null);
  const breaks = [...new Set([...BREAKS_MS, draft.breakMs])].sort((one, other) => one - other);
  const breakField = (
    <Select
      label="Break between rounds"
      value={draft.breakMs}
      options={breaks.map((ms) => [ms, breakWords(ms)] as const)}
      onChange={(breakMs) => onChange({ breakMs })}
    />
  );
  return (
    <>
      <TextField
        label="Title"
        required
        maxLength={LIMITS.titleLength}
        value={draft.title}
        onChange={(title) => onChange({ title })}
      />
      <Select
        label="Rounds"
        value={draft.rounds}
        options={numbers(Math.max(1, begun ?? 0), MAX_ROUNDS)}
        onChange={(rounds) => onChange({ rounds })}
      />
      {begun === null ? (
        <>
          <Select
            label="Hands in each round"
            value={draft.hands}
            options={numbers(1, MAX_HANDS)}
            onChange={(hands) => onChange({ hands })}
          />
          <details className="folded" open={unfolded}>
            <summary>More options</summary>
            <div className="stack">
              <StartField draft={draft} onChange={onChange} />
              {breakField}
              <TextField
                label="League"
                note="Your tournaments with the same name here make one season’s table, which anybody can read."
                maxLength={LIMITS.tagLength}
                value={draft.league ?? ''}
                onChange={(league) => onChange({ league })}
              />
              <Choice
                label="Who may enter"
                value={draft.kind}
                options={KINDS}
                onChange={(kind) => onChange({ kind })}
              />
              <Toggle
                label="List this tournament"
                note="Anyone on this server can find it, enter and watch."
                checked={draft.visibility === 'public'}
                onChange={(on) => onChange({ visibility: on ? 'public' : 'unlisted' })}
              />
            </div>
          </details>
          <details className="folded">
            <summary>House rules</summary>
            <HouseRules
              rules={draft.rules}
              fixed={['standIn', 'sameDeal']}
              onChange={(rules) => onChange({ rules: { ...draft.rules, ...rules } })}
            />
          </details>
        </>
      ) : (
        breakField
      )}
    </>
  );
}
