import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure } from '../shell/failure.js';
import { client } from '../shell/identity.js';
import { CopyField, QrCode, usePublicOrigin } from '../shell/share.js';

const isLoopback = (origin: string): boolean =>
  /^(localhost|127\.[\d.]+|\[::1])$/.test(new URL(origin).hostname);

export function Invite({ matchId }: { readonly matchId: string }): ReactNode {
  const summary = useQuery({ queryKey: ['invite-code', matchId], queryFn: () => client.getMatch(matchId) });
  const origin = usePublicOrigin();
  if (summary.data === undefined || origin === null) return <Failure of={summary} />;
  const { code } = summary.data;
  const link = `${origin}/j/${code}`;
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
