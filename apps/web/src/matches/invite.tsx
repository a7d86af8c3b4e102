import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { CopyField, QrCode, usePublicOrigin } from '../shell/share.js';

const isLoopback = (origin: string): boolean =>
  /^(localhost|127\.[\d.]+|\[::1])$/.test(new URL(origin).hostname);

export function InviteCode({ code, path }: { readonly code: string; readonly path: string }): ReactNode {
  const origin = usePublicOrigin();
  if (origin === null) return null;
  const link = origin + path;
  return (
    <div className="stack">
      <div className="invite">
        <QrCode label="The invite link as a QR code" link={link} />
        <p className="muted">
          Scan this, open the link, or enter the code on the first page.
          <b className="invite-code">{code}</b>
        </p>
      </div>
      <CopyField label="Invite link" link={link} />
      {isLoopback(origin) && (
        <small>
          This link works only on this computer. For other devices, start the server with{' '}
          <code>nertz serve --lan</code>.
        </small>
      )}
    </div>
  );
}

export function Invite({ matchId }: { readonly matchId: string }): ReactNode {
  const summary = useQuery({ queryKey: ['invite-code', matchId], queryFn: () => client.getMatch(matchId) });
  if (summary.data === undefined) return <Failure of={summary} />;
  return <InviteCode code={summary.data.code} path={`/j/${summary.data.code}`} />;
}
