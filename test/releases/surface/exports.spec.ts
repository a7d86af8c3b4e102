import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { describeExports, exportLosses } from './exports.js';

const SCRIPT = 'export class Table {}; export function judge() {}';
const TYPES = `
export type Status = 'lobby' | 'playing';
export interface View { seq: number; status: Status; next?: View }
export interface Options { url: string; paceMs?: number | null }
export type Event = { type: 'Dealt'; hand: number } | { type: 'Played'; card: string };
export type Chooser = (view: View, seat: number) => string | null;
export declare class Table {
  constructor(options: Options);
  private outbox;
  static find(id: string): Promise<Table>;
  play(choose: Chooser): Event[];
  get view(): View;
}
export declare function judge(view: View, seat?: number): boolean;`;

const HARMLESS = [
  ['a new field in what the package gives', 'seq: number;', 'seq: number; origin: string;'],
  ['a new option', 'url: string;', 'url: string; token?: string;'],
  ['a new status', "'lobby' |", "'lobby' | 'paused' |"],
  ['a new event', "{ type: 'Dealt'", "{ type: 'Chatted' } | { type: 'Dealt'"],
  ['a new optional parameter', 'seat?: number', 'seat?: number, strict?: boolean'],
  ['a wider parameter', 'id: string', 'id: string | URL'],
  ['a new argument for a callback', 'seat: number)', 'seat: number, now: number)'],
  ['a renamed private member', 'outbox', 'pending'],
];

const HARMFUL = [
  ['Status is gone', 'export type Status', 'export {}; type Status'],
  ['Status: "lobby" is gone', "'lobby' |", ''],
  ['View.seq is gone', 'seq: number;', ''],
  ['View.seq may now be missing', 'seq:', 'seq?:'],
  ['View.seq may now be null', 'seq: number', 'seq: number | null'],
  ['Options.token is now required', 'url: string;', 'url: string; token: string;'],
  ['Options.paceMs: null is gone', 'number | null', 'number'],
  ['Event: (Played) is gone', "'Played'", "'Laid'"],
  ['Event(Dealt).hand is gone', 'hand: number', ''],
  ['Chooser.argument2 is gone', 'view: View, seat: number', 'view: View'],
  ['Chooser(): null is gone', 'string | null', 'string'],
  ['Table cannot be called', 'constructor', 'private constructor'],
  ['Table.view is gone', 'get view', 'private get view'],
  ['Table.find is gone', 'static find', 'find'],
  ['Table.find(): Promise is gone', 'Promise<Table>', 'Table'],
  ['Table.find(): object is gone', 'Promise<Table>', 'Promise<string>'],
  ['judge.argument2 is now required', 'seat?: number', 'seat: number'],
];

let folder;
let described;

// One package holds every variant as a module, because starting the compiler is what takes the time.
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'nertz-exports-'));
  const variants = [
    ['original', SCRIPT, TYPES],
    ['unbuilt', 'export class Table {}', TYPES],
    ...[...HARMLESS, ...HARMFUL].map(([name, text, replacement]) => [
      name,
      SCRIPT,
      TYPES.replace(text, replacement),
    ]),
  ];
  const modules = {};
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  for (const [index, [name, script, types]] of variants.entries()) {
    modules[name] = join(folder, `${index}.js`);
    await writeFile(modules[name], script);
    await writeFile(join(folder, `${index}.d.ts`), types);
  }
  described = await describeExports({ root: process.cwd(), modules });
});

afterAll(() => rm(folder, { recursive: true }));

function lossesIn(variant) {
  const only = (name) => ({ ...described, modules: { lib: described.modules[name] } });
  return [...exportLosses(only('original'), only(variant))];
}

describe('exports', () => {
  it.each(HARMLESS)('lose nothing by %s', (name, text) => {
    expect(TYPES).toContain(text);
    expect(lossesIn(name)).toEqual([]);
  });

  it.each(HARMFUL)('show that %s', (loss) => {
    expect(lossesIn(loss)).toContain(`lib ${loss}`);
  });

  it('show a function that is declared but not there', () => {
    expect(lossesIn('unbuilt')).toEqual(['lib exports no function judge']);
  });
});
