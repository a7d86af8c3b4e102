import { BOT_LEVELS, changedRules, MAX_SEATS, PRESETS, type Rules } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../shell/dialog.js';
import { Choice, Toggle } from '../shell/fields.js';
import { prefer, usePreferences } from '../shell/preferences.js';
import { useStored } from '../shell/stored.js';
import { HouseRules, LEVEL_NAMES, TargetChoice } from './house-rules.js';
import { rulesOf, type Setup, setup } from './setup.js';

const RIVALS = Array.from({ length: MAX_SEATS - 1 }, (_, index) => [index + 1, String(index + 1)] as const);
const LEVELS = BOT_LEVELS.map((level) => [level, LEVEL_NAMES[level]] as const);
const PACES: [number, string][] = [
  [1.7, 'Relaxed'],
  [1, 'Natural'],
  [0.6, 'Frantic'],
];

const change = (changes: Partial<Setup>): void => setup.set({ ...setup.get(), ...changes });
const changeRules = (rules: Partial<Rules>): void => change({ rules: { ...setup.get().rules, ...rules } });

export function SetupPanel(): ReactNode {
  const chosen = useStored(setup);
  const { hints } = usePreferences();
  const [editing, setEditing] = useState(false);
  const rules = rulesOf(chosen);
  const changes = changedRules(PRESETS.standard, rules).filter((key) => key !== 'targetScore').length;
  return (
    <section className="panel stack" aria-label="Your table">
      <Choice
        label="Rivals"
        value={chosen.rivals}
        options={RIVALS}
        onChange={(rivals) => change({ rivals })}
      />
      <Choice label="Level" value={chosen.level} options={LEVELS} onChange={(level) => change({ level })} />
      <Choice label="Pace" value={chosen.pace} options={PACES} onChange={(pace) => change({ pace })} />
      <TargetChoice rules={rules} onChange={changeRules} />
      <div className="setting">
        <button type="button" className="button small" onClick={() => setEditing(true)}>
          House rules{changes > 0 && ` (${changes})`}
        </button>
        <Toggle label="Hints" checked={hints} onChange={(on) => prefer({ hints: on })} />
      </div>
      {editing && (
        <Dialog title="House rules" onClose={() => setEditing(false)}>
          <div className="stack">
            <HouseRules rules={rules} onChange={changeRules} />
            <button
              type="button"
              className="button"
              disabled={changes === 0}
              onClick={() => change({ rules: { targetScore: rules.targetScore } })}
            >
              Back to the standard rules
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
