import type { MatchChanges } from '@nertz/client';
import type { View } from '@nertz/domain';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../shell/dialog.js';
import { Failure } from '../shell/failure.js';
import { Choice, Toggle } from '../shell/fields.js';
import { client } from '../shell/identity.js';
import { type Action, useAction } from '../shell/use-action.js';
import { HouseRules, RulesInWords, targetsFor } from './house-rules.js';
import { useIsHost } from './live-table.js';

/** An edit, with a failure of its own to show beside its field. */
function useEdit({ matchId, seq }: View): [edit: (changes: MatchChanges) => void, request: Action] {
  const request = useAction();
  return [(changes) => request.run(() => client.editMatch(matchId, changes, { ifSeq: seq })), request];
}

function RulesDialog({ view, onClose }: { readonly view: View; readonly onClose: () => void }): ReactNode {
  const [edit, request] = useEdit(view);
  return (
    <Dialog title="House rules" onClose={onClose}>
      <HouseRules rules={view.rules} request={request} onChange={(rules) => edit({ rules })} />
    </Dialog>
  );
}

export function LobbyRules({ view }: { readonly view: View }): ReactNode {
  const [editTarget, targetRequest] = useEdit(view);
  const [editListing, listingRequest] = useEdit(view);
  const [editing, setEditing] = useState(false);
  return (
    <section className="panel stack">
      <h2>Rules</h2>
      <RulesInWords rules={view.rules} />
      {useIsHost(view) && (
        <>
          <Choice
            label="Points to win"
            value={view.rules.targetScore}
            options={targetsFor(view.rules)}
            onChange={(targetScore) => editTarget({ rules: { targetScore } })}
          />
          <Failure of={targetRequest} />
          <button type="button" className="button" onClick={() => setEditing(true)}>
            House rules
          </button>
          <Toggle
            label="List this table"
            note="Anyone on this server can find it, join and watch."
            checked={view.visibility === 'public'}
            onChange={(on) => editListing({ visibility: on ? 'public' : 'unlisted' })}
          />
          <Failure of={listingRequest} />
        </>
      )}
      {editing && <RulesDialog view={view} onClose={() => setEditing(false)} />}
    </section>
  );
}
