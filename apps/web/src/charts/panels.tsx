import './charts.css';
import { type ReactNode, useId } from 'react';

interface PanelProps {
  readonly title: string;
  readonly note?: ReactNode;
  /** Shown beside the title. */
  readonly control?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, note, control, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section className="panel stack study-panel" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {note !== undefined && <small>{note}</small>}
        </div>
        {control}
      </header>
      {children}
    </section>
  );
}

export type Tile = readonly [label: string, value: string, note?: string, whose?: ReactNode];

export function Tiles({ tiles }: { readonly tiles: readonly Tile[] }): ReactNode {
  return (
    <dl className="tiles">
      {tiles.map(([label, value, note, whose]) => (
        <div key={label} className="panel">
          <dt>
            {label}
            {whose !== undefined && <small className="clipped">{whose}</small>}
          </dt>
          <dd>
            <b>{value}</b>
            {note !== undefined && <small>{note}</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A table of figures, which scrolls sideways where it must. */
export function DataTable({
  label,
  children,
}: {
  readonly label: string;
  readonly children: ReactNode;
}): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
    <div className="figures" tabIndex={0}>
      <table aria-label={label}>{children}</table>
    </div>
  );
}

export function Headings({ of }: { readonly of: readonly string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {of.map((heading) => (
          <th key={heading} scope="col">
            {heading}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Empty({ children }: { readonly children: ReactNode }): ReactNode {
  return <div className="empty">{children}</div>;
}

export function Waiting({ children }: { readonly children: ReactNode }): ReactNode {
  return <output className="empty waiting">{children}</output>;
}
