import type { ReactNode } from 'react';

const SPEAKER = 'M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z';
const PATHS = {
  menu: 'M4 7h16M4 12h16M4 17h16',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  plus: 'M12 5v14M5 12h14',
  sound: `${SPEAKER}M15.5 9a4 4 0 010 6M18 6.5a7.5 7.5 0 010 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  help: 'M8.5 8.5a3.5 3.5 0 115.2 3.1c-1.2.7-1.7 1.3-1.7 2.9M12 18.5v.1',
  person: 'M12 4a4 4 0 100 8 4 4 0 000-8M5 20c1-6.5 13-6.5 14 0',
  recycle: 'M19 12a7 7 0 11-2.5-5.4M17.5 3v4.2h-4.2',
  trend: 'M4 17l5-6 4 3 7-8M15 6h5v5',
  crown: 'M5 18L3.5 8l5 3.5L12 5l3.5 6.5 5-3.5L19 18z',
  bot: 'M5 9h14v10H5zM12 9V4.5M9.5 13.5v1M14.5 13.5v1',
  mail: 'M4 6.5h16v11H4zM4.5 7l7.5 6 7.5-6',
  smile: 'M12 4a8 8 0 100 16 8 8 0 000-16M9.3 10v.4M14.7 10v.4M8.7 14c1.7 2.2 4.9 2.2 6.6 0',
} as const;

export function Icon({ name }: { readonly name: keyof typeof PATHS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
