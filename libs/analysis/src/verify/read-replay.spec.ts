import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { toNdjson, upgradeReplay } from '@nertz/protocol';
import { replayV1 } from '../../../../test/formats/v1.js';
import { readReplay, readReplays, type ReplaySource } from './index.js';

const replay = upgradeReplay(replayV1());
const json = JSON.stringify(replay);
const ndjson = toNdjson(replay);
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

async function* inChunks(bytes: Uint8Array, size: number) {
  yield bytes.subarray(0, 1);
  for (let start = 1; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

async function all(source: ReplaySource) {
  const found = [];
  for await (const item of readReplays(source)) found.push(item);
  return found;
}

describe('reading a replay', () => {
  const pretty = (value: unknown) => JSON.stringify(value, null, 2);
  const lines = ndjson.trim().split('\n');

  it.each<[string, Uint8Array]>([
    ['pretty-printed', Buffer.from(pretty(replay))],
    ['NDJSON with a BOM, CRLF and blank lines', Buffer.from(`\ufeff${ndjson.replaceAll('\n', '\r\n\r\n')}`)],
    ['NDJSON through jq', Buffer.from(lines.map((line) => pretty(JSON.parse(line))).join('\n'))],
    ['NDJSON through jq -s', Buffer.from(`[${lines.join(',')}]`)],
    ['UTF-16', utf16(`\ufeff${json}`)],
    ['UTF-16 without a BOM', utf16(json)],
    ['big-endian UTF-16', utf16(`\ufeff${ndjson}`).swap16()],
    ['big-endian UTF-16 without a BOM', utf16(json).swap16()],
    ['gzip', gzipSync(json)],
    ['gzip that compresses nothing', gzipSync(utf16(json), { level: 0 })],
    ['gzipped UTF-16', gzipSync(utf16(`\ufeff${ndjson}`))],
  ])('takes it %s, whole or in pieces', async (_form, bytes) => {
    expect(await all(bytes)).toEqual([replay]);
    expect(await all(ReadableStream.from(inChunks(bytes, 333)))).toEqual([replay]);
  });

  it('takes Windows-1252, and brackets and quotes in names', async () => {
    const title = 'Süd "}]\\';
    const text = JSON.stringify({ ...replay, match: { ...replay.match, title } });
    expect(await readReplay(Buffer.from(text.replaceAll('南', ''), 'latin1'))).toMatchObject({
      match: { title },
    });
  });

  it('takes files that were joined with their byte order marks and end-of-file marks', async () => {
    const joined = Buffer.from(`\ufeff${json}\ufeff${ndjson}\u001a\ufeff${json}\u001a`);
    expect(await all(joined)).toEqual([replay, replay, replay]);
  });

  it.each(['utf8', 'latin1'])('reads %s whose first letter beyond ASCII comes late', async (encoding) => {
    const title = 'Süd';
    const text = JSON.stringify({ ...replay, match: { ...replay.match, title } }).replaceAll('南', '');
    const bytes = Buffer.from(' '.repeat(300_000) + text, encoding);
    const cut = bytes.findIndex((byte) => byte > 0x7f) + 1;
    const pieces = [bytes.subarray(0, 250_000), bytes.subarray(250_000, cut), bytes.subarray(cut)];
    for (const source of [bytes, ReadableStream.from(pieces)])
      expect(await all(source)).toMatchObject([{ match: { title } }]);
  });

  it("does not take the source's own failure for a damaged gzip", async () => {
    async function* broken() {
      yield gzipSync(json, { level: 0 }).subarray(0, 9000);
      throw new Error('The disk failed');
    }
    await expect(all(ReadableStream.from(broken()))).rejects.toThrow('The disk failed');
  });

  it.each(['tru', '"open', '12', '}'])('does not overlook %s after the last replay', async (rest) => {
    expect(await all(`${json}\n${rest}`)).toMatchObject([
      replay,
      { ok: false, message: expect.stringMatching(/line 2\b/i) },
    ]);
  });

  it('takes many, and goes on past one that is damaged', async () => {
    const damaged = json.replace('"count":3', '"count":"3"');
    expect(await all([json, damaged, ndjson, ndjson].join('\n'))).toMatchObject([
      replay,
      { code: 'damaged', seq: replay.events.find(({ count }) => count === 3).seq },
      replay,
      replay,
    ]);
  });

  it.each<[string, ReplaySource, string, string]>([
    ['nothing', new Uint8Array(), 'empty', 'empty'],
    ['blanks', '\ufeff \r\n', 'empty', 'empty'],
    ['an empty list', '[]', 'empty', 'empty list'],
    ['half the JSON', json.slice(0, 9000), 'cut_short', 'cut short'],
    ['half a line', ndjson.slice(0, -20), 'cut_short', 'line 110'],
    ['half the gzip', gzipSync(json).subarray(0, 900), 'cut_short', 'gzip'],
    [
      'a broken line',
      ndjson.replace('"seq":4,', '"seq":4,,'),
      'damaged',
      'Line 5 is not valid JSON near "seq": unexpected ","',
    ],
    ['a stray letter', ndjson.replace('"seq":4,', '"seq":é,'), 'damaged', 'unexpected character'],
    ['a line that stops early', ndjson.replace('"seq":4,', '"se\n'), 'damaged', 'it ends inside'],
    ['a newer version', json.replace('"version":1', '"version":2'), 'newer_version', 'version 2'],
    ['an unknown event', json.replace('VoteCast', 'Chatted'), 'damaged', 'type "Chatted" is unknown'],
    ['a web page', '<!doctype html>', 'not_a_replay', 'HTML'],
    ['a zip archive', 'PK\u0003\u0004', 'not_a_replay', 'zip'],
    ['a summary', JSON.stringify(replay.match), 'not_a_replay', 'match summary'],
    ['a saved error', '{"status":404,"detail":"There is no such match."}', 'not_a_replay', 'no such match'],
    ['events alone', JSON.stringify(replay.events), 'not_a_replay', 'lack the line that heads them'],
    ['other JSON', '{"name":"nertz"}', 'not_a_replay', '"format"'],
  ])('names the cause for %s', async (_what, source, code, words) => {
    expect(await readReplay(source)).toMatchObject({
      ok: false,
      code,
      message: expect.stringContaining(words),
    });
  });
});
