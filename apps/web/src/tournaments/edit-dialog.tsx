import { type ReactNode, useState } from 'react';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { useAction } from '../shell/use-action.js';
import { changesBetween, type Draft } from './draft.js';
import { SettingsFields } from './settings-fields.js';
import type { LiveProps } from './with-tournament.js';

export function EditDialog({ live, onClose }: LiveProps & { readonly onClose: () => void }): ReactNode {
  const { id, status, round } = live.tournament;
  const [before] = useState<Draft>(live.tournament);
  const [draft, setDraft] = useState(before);
  const action = useAction();
  return (
    <Dialog title="Edit the tournament" firm onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          action.run(() =>
            client.tournaments.edit(id, changesBetween(before, draft)).then(live.show).then(onClose),
          );
        }}
      >
        <SettingsFields
          draft={draft}
          begun={status === 'open' ? null : round}
          onChange={(change) => setDraft({ ...draft, ...change })}
        />
        <Failure of={action} />
        <button type="submit" className="button primary" disabled={action.busy}>
          Save
        </button>
      </form>
    </Dialog>
  );
}
