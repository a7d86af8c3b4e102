import type { LiveTable, ReactionName } from '@nertz/client';
import { type ReactNode, useId, useRef } from 'react';
import { Failure } from '../shell/failure.js';
import { Toggle } from '../shell/fields.js';
import { Icon } from '../shell/icon.js';
import { prefer, usePreferences } from '../shell/preferences.js';
import { useAction } from '../shell/use-action.js';

export const REACTION_WORDS: Record<ReactionName, string> = {
  hello: 'Hello!',
  well_played: 'Well played',
  wow: 'Wow!',
  oops: 'Oops',
  thanks: 'Thanks',
  again: 'Again?',
};

/** The six things that a player can say. Play goes on behind it. */
export function ReactionPicker({ table }: { readonly table: LiveTable }): ReactNode {
  const id = useId();
  const picker = useRef<HTMLDivElement>(null);
  const action = useAction();
  const { reactions } = usePreferences();
  async function react(name: ReactionName): Promise<void> {
    const ack = await table.react(name);
    if (!ack.ok)
      throw new Error(ack.code === 'rate_limited' ? 'Wait a moment before the next one.' : ack.message);
    picker.current?.hidePopover();
  }
  return (
    <>
      <button type="button" className="icon-button" aria-label="React" popoverTarget={id}>
        <Icon name="smile" />
      </button>
      <div ref={picker} id={id} popover="auto" className="panel reaction-picker">
        <div className="stack">
          <div className="actions even">
            {(Object.keys(REACTION_WORDS) as ReactionName[]).map((name) => (
              <button
                key={name}
                type="button"
                className="button small"
                onClick={() => action.run(() => react(name))}
              >
                {REACTION_WORDS[name]}
              </button>
            ))}
          </div>
          <Failure of={action} />
          <Toggle label="Mute reactions" checked={!reactions} onChange={(on) => prefer({ reactions: !on })} />
        </div>
      </div>
    </>
  );
}
