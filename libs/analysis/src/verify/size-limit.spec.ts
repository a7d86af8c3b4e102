import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { upgradeReplay } from '@nertz/protocol';
import { TokenType } from '@streamparser/json';
import { replayV1 } from '../../../../test/formats/v1.js';
import { readReplay, readReplays } from './index.js';
import { jsonValues } from './json-values.js';
import { refuseEarly, ReplaySize } from './size-limit.js';

const replay = upgradeReplay(replayV1());
const json = JSON.stringify(replay);
const tooLarge = (words: string) => ({ code: 'too_large', message: expect.stringContaining(words) });

function endless(start: string, repeated: string, pack = (text: string) => Buffer.from(text)) {
  const block = pack(repeated.repeat(500_000 / repeated.length));
  return ReadableStream.from(
    (function* () {
      yield pack(start);
      for (;;) yield block;
    })(),
  );
}

describe('a source that never ends', () => {
  it.each([
    ['blanks', ' ', ' ', 'over 1 MB'],
    ['one string', '{"a":"', 'a', 'over 1 MB'],
    ['one string beyond ASCII', '{"a":"', 'é', 'over 1 MB'],
    ['brackets', '[', '[', 'nested'],
  ])('is refused if it is %s', async (_what, start, repeated, words) => {
    expect(await readReplay(endless(start, repeated))).toMatchObject(tooLarge(words));
  });

  it('is refused if it is gzip, after the replays that came before', async () => {
    const found = [];
    for await (const item of readReplays(endless(json, ' ', gzipSync))) found.push(item);
    expect(found).toMatchObject([replay, tooLarge('over 1 MB')]);
  });

  it('is refused if it is tiny values among the name of the format', async () => {
    const source = endless('{"a":[', `"nertz-replay",${'[],'.repeat(1000)}`);
    expect(await readReplay(source)).toMatchObject(tooLarge('tiny values'));
  });
});

describe('the limit is for one replay', () => {
  it('lets an export of any length through, wherever it is cut into pieces', async () => {
    const filler = 'x'.repeat(1_000_000);
    async function* pieces() {
      for (let count = 0; count < 3; count++) yield* ['"nertz-', 'replay"', ...Array(150).fill(filler)];
    }
    let count = 0;
    for await (const piece of refuseEarly(pieces())) count += Number(piece === filler);
    expect(count).toBe(450);
  });

  it('counts afresh for each item of a list, and gives each as it ends', async () => {
    const item = `{"format":"nertz-replay","a":[${'[],'.repeat(700_000)}0]}`;
    async function* list() {
      yield '[';
      for (;;) yield* [...item.match(/.{1,65536}/g), ','];
    }
    const found = [];
    for await (const { value } of jsonValues(list())) if (found.push(value?.a.length) === 3) break;
    expect(found).toEqual([700_001, 700_001, 700_001]);
  });

  it('holds a replay to 200 MB exactly, even one that names the format often', () => {
    const size = new ReplaySize();
    const text = 'x'.repeat(1_000_000);
    for (let count = 0; count < 200; count++) {
      size.countText(text);
      size.countToken(TokenType.STRING);
    }
    expect(size.fault).toBeNull();
    size.countText(' ');
    expect(size.fault).toMatchObject(tooLarge('limit of 200 MB'));
    size.startNext();
    expect(size.fault).toBeNull();
  });
});
