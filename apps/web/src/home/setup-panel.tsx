import { PACES } from '@nertz/bots';
import { BOT_LEVELS, changedRules, MAX_SEATS, PRESETS, type Rules } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { capitalised } from '../charts/format.js';
import { HouseRules, targetsFor } from '../matches/house-rules.js';
import { changeSetup, rulesOf, setup } from '../matches/setup.js';
import { Dialog } from '../shell/dialog.js';
import { Choice, Toggle } from '../shell/fields.js';
import { prefer, usePreferences } from '../shell/preferences.js';
import { SHORT } from '../shell/short-match.js';
import { useStored } from '../shell/stored.js';

const RIVALS = Array.from({ length: MAX_SEATS - 1 }, (_, index) => [index + 1, String(index + 1)] as const);
const LEVELS = BOT_LEVELS.map((level) => [level, capitalised(level)] as const);
const PACE_OPTIONS = Object.entries(PACES).map(([name, pace]) => [pace, capitalised(name)] as const);

/** Choosing a rule that a short match sets is the end of the short match. */
function changeRules(rules: Partial<Rules>): void {
  const { rules: before, short } = setup.get();
  changeSetup({
    rules: { ...before, ...rules },
    short: short && !Object.keys(rules).some((key) => key in SHORT),
  });
}

export function SetupPanel(): ReactNode {
  const chosen = useStored(setup);
  const { hints } = usePreferences();
  const [editing, setEditing] = useState(false);
  const rules = rulesOf(chosen);
  const changes = changedRules(PRESETS.standard, rulesOf({ ...chosen, short: false })).filter(
    (key) => key !== 'targetScore',
  ).length;
  return (
    <section className="panel stack" aria-label="Your table">
      <Choice
        label="Rivals"
        value={chosen.rivals}
        options={RIVALS}
        onChange={(rivals) => changeSetup({ rivals })}
      />
      <Choice
        label="Level"
        value={chosen.level}
        options={LEVELS}
        onChange={(level) => changeSetup({ level })}
      />
      <Choice
        label="Pace"
        value={chosen.pace}
        options={PACE_OPTIONS}
        onChange={(pace) => changeSetup({ pace })}
      />
      <Choice<number | 'short'>
        label="Points to win"
        value={chosen.short ? 'short' : rules.targetScore}
        options={[...targetsFor(chosen.rules), ['short', 'Short']]}
        onChange={(value) =>
          value === 'short' ? changeSetup({ short: true }) : changeRules({ targetScore: value })
        }
      />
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
              onClick={() =>
                changeSetup({
                  rules: { targetScore: chosen.rules.targetScore ?? PRESETS.standard.targetScore },
                })
              }
            >
              Back to the standard rules
            </button>
          </div>
        </Dialog>
      )}
    </section>
  );
}
