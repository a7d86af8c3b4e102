import { describe, expect, it } from '@jest/globals';
import { commandLosses, parseHelp } from './commands.js';

const HELP = `Usage: nertz bot [options] <match> [seats...]

Options:
  -l, --level <level>  who plays (choices: "easy",
                       "hard", default: "hard")
  --url <url>          the server (default: "http://localhost", env: NERTZ_URL)
  --pace <ms>          mean ms per action
  --json               print JSON

Settings, from the environment:
  PORT  the port to listen on (3000)
  HOST  the address to listen on
`;

const described = (help, checkedSettings = ['PORT']) => ({
  commands: { bot: parseHelp(help) },
  checkedSettings,
});
const lossesIn = (current) => [...commandLosses(described(HELP), current)];

describe('commands', () => {
  it.each([
    ['a new flag', '  --json', '  --quiet  say less\n  --json'],
    ['a new choice', '"easy",', '"easy", "medium",'],
    ['an operand that becomes optional', '<match>', '[match]'],
    ['other words', 'the server', 'where to play'],
  ])('lose nothing by %s', (_what, text, replacement) => {
    expect(HELP).toContain(text);
    expect(lossesIn(described(HELP.replace(text, replacement)))).toEqual([]);
  });

  it.each([
    ['bot --json is gone', '--json', '--raw'],
    ['bot -l is gone', '-l, ', ''],
    ['bot --json: takesValue was false, and is true', '--json', '--json <file>'],
    ['bot --level easy is gone', '"easy"', '"gentle"'],
    ['bot --level: default was hard, and is easy', 'default: "hard"', 'default: "easy"'],
    ['bot --pace takes only 0', 'per action', 'per action (choices: "0")'],
    ['bot --url: setting was NERTZ_URL, and is URL', 'NERTZ_URL', 'URL'],
    ['bot: HOST is gone', 'HOST', 'ADDRESS'],
    ['bot: operand 2 is gone', ' [seats...]', ''],
    ['bot: operand 2 is now required', '[seats...]', '<seats...>'],
    ['bot: operand 2 takes only one value', '[seats...]', '[seat]'],
  ])('show that %s', (loss, text, replacement) => {
    expect(lossesIn(described(HELP.replace(text, replacement)))).toContain(loss);
  });

  it('show a command that is gone, and a setting that is listed but not read', () => {
    expect(lossesIn({ commands: {}, checkedSettings: [] })).toEqual([
      'bot is gone',
      'PORT is no longer read',
    ]);
  });
});
