import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { SITE_URL } from './base-path.js';
import { client } from './identity.js';

/** Where another device finds this server; null until that is known. */
export function usePublicOrigin(): string | null {
  const { data: server, isPending } = useQuery({
    queryKey: ['server'],
    queryFn: () => client.getServer(),
  });
  if (isPending) return null;
  return server?.publicUrl?.replace(/\/+$/, '') ?? SITE_URL;
}

interface ShareProps {
  readonly label: string;
  readonly link: string;
}

export function CopyField({ label, link }: ShareProps): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(link);
    } catch {
      // A home-network address has no clipboard API. If this fails too, the link is at least selected.
      if (document.execCommand('copy')) setCopied(link);
    }
  }
  return (
    <div className="inline-form">
      <input ref={field} type="text" readOnly aria-label={label} value={link} />
      <button type="button" className="button" aria-live="polite" onClick={() => void copy()}>
        {copied === link ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}

export function QrCode({ label, link }: ShareProps): ReactNode {
  // The encoder is fetched on demand, and the square stays blank until it has come.
  const { data: encode } = useQuery({
    queryKey: ['qr-encoder'],
    queryFn: async () => (await import('uqr')).encode,
  });
  const { data, size } = encode?.(link, { border: 3 }) ?? { data: [], size: 1 };
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg className="qr-code" viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <title>{label}</title>
      <path d={squares.join('')} />
    </svg>
  );
}
