import type { ReactNode } from 'react';
import { Choice, Toggle } from './fields.js';
import { prefer, usePreferences } from './preferences.js';

export function PreferenceFields(): ReactNode {
  const { sound, fourColours, hints, leftHanded, reactions, theme } = usePreferences();
  return (
    <div className="stack">
      <Toggle label="Sounds" checked={sound} onChange={(on) => prefer({ sound: on })} />
      <Toggle
        label="Four-colour deck"
        note="Diamonds are orange and count as red; clubs are blue and count as black."
        checked={fourColours}
        onChange={(on) => prefer({ fourColours: on })}
      />
      <Toggle
        label="Hints"
        note="Points to a good move when you pause."
        checked={hints}
        onChange={(on) => prefer({ hints: on })}
      />
      <Toggle
        label="Left-handed"
        note="Puts the stock on the left, and the Nertz pile on the right."
        checked={leftHanded}
        onChange={(on) => prefer({ leftHanded: on })}
      />
      <Toggle label="Others’ reactions" checked={reactions} onChange={(on) => prefer({ reactions: on })} />
      <Choice
        label="Theme"
        value={theme}
        options={[
          ['system', 'Device'],
          ['light', 'Light'],
          ['dark', 'Dark'],
        ]}
        onChange={(chosen) => prefer({ theme: chosen })}
      />
    </div>
  );
}
