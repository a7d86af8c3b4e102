import './tournaments.css';
import type { Tournament } from '@nertz/protocol';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useLocation, useSearch } from 'wouter';
import { Panel } from '../charts/panels.js';
import { Failure } from '../shell/failure.js';
import { asPlayer, asVisitor, client, useIdentity } from '../shell/identity.js';
import { Page } from '../shell/page.js';
import { tournamentPath } from '../shell/paths.js';
import { useAction } from '../shell/use-action.js';
import { BLANK, changesBetween, type Draft } from './draft.js';
import { SettingsFields } from './settings-fields.js';
import { TournamentList } from './tournament-list.js';
import { useNameField } from './use-name-field.js';

async function latestOf(id: string): Promise<Tournament[]> {
  const pages = await asVisitor(() =>
    Promise.all([client.tournaments.list({ organiserId: id }), client.tournaments.list({ playerId: id })]),
  );
  const byId = new Map(pages.flatMap(({ items }) => items).map((one) => [one.id, one]));
  return [...byId.values()].sort((one, other) => other.createdAt - one.createdAt);
}

function OwnTournaments({ ownId }: { readonly ownId: string }): ReactNode {
  const listing = useQuery({ queryKey: ['own-tournaments', ownId], queryFn: () => latestOf(ownId) });
  if (!listing.data?.length) return <Failure of={listing} />;
  return (
    <Panel title="Your latest tournaments">
      <TournamentList items={listing.data} />
    </Panel>
  );
}

export function NewTournamentPage(): ReactNode {
  const league = new URLSearchParams(useSearch()).get('league');
  const [draft, setDraft] = useState<Draft>({ ...BLANK, league });
  const [, navigate] = useLocation();
  const ownId = useIdentity()?.id;
  const name = useNameField();
  const action = useAction();
  async function create(): Promise<void> {
    await name.save();
    const settings = { ...changesBetween(BLANK, draft), title: draft.title };
    navigate(tournamentPath((await asPlayer(() => client.tournaments.create(settings))).code));
  }
  return (
    <Page title="Run a tournament">
      <div className="stack new-tournament">
        <h1>Run a tournament</h1>
        <p className="muted">
          You get one link to share. Each round seats whoever has entered at new tables, and the scores add
          themselves up.
        </p>
        <form
          className="panel stack"
          onSubmit={(event) => {
            event.preventDefault();
            action.run(create);
          }}
        >
          {name.field}
          <SettingsFields
            draft={draft}
            begun={null}
            onChange={(change) => setDraft({ ...draft, ...change })}
          />
          <Failure of={action} />
          <button type="submit" className="button primary" disabled={action.busy}>
            Create the tournament
          </button>
        </form>
        {ownId !== undefined && <OwnTournaments ownId={ownId} />}
      </div>
    </Page>
  );
}
