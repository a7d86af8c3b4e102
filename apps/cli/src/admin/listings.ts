import type { PlayerRecord } from '@nertz/store';
import { Operator } from './operator.js';

const MOST_LISTED = 50;

function aligned(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function rowOf({
  id,
  createdAt,
  kind,
  matches,
  rating,
  msPerAction,
  tooFast,
  standing,
  name,
}: PlayerRecord): string[] {
  const notes = [...(standing === 'active' ? [] : [standing]), ...(tooFast ? ['too fast'] : [])];
  return [
    id,
    new Date(createdAt).toISOString().slice(0, 10),
    kind,
    String(matches),
    String(rating ?? '-'),
    msPerAction === null ? '-' : `${(msPerAction / 1000).toFixed(2)} s`,
    notes.join(', ') || '-',
    name,
  ];
}

/** The name comes last, so that no script or width of it can upset the other columns. */
export const playerTable = (records: readonly PlayerRecord[]): string =>
  aligned([
    ['Id', 'Since', 'Kind', 'Matches', 'Rating', 'Per action', 'Notes', 'Name'],
    ...records.map(rowOf),
  ]);

export const players = (text: string): Promise<void> =>
  Operator.run(async ({ admin }) => {
    const ids = await admin.idsOfNamesWith(text);
    if (ids.length === 0)
      console.log(text === '' ? 'There are no players.' : `No name holds ${JSON.stringify(text)}.`);
    else console.log(playerTable(await admin.recordsOf(ids.slice(0, MOST_LISTED))));
    if (ids.length > MOST_LISTED) console.log(`These are the newest ${MOST_LISTED} of ${ids.length}.`);
  });

export const log = (): Promise<void> =>
  Operator.run(async ({ admin }) => {
    const rows = (await admin.actions()).map(({ at, action, subject }) => [
      new Date(at).toISOString(),
      action,
      subject,
    ]);
    console.log(rows.length === 0 ? 'Nothing has been done yet.' : aligned(rows));
  });
