import { Command } from 'commander';

const HELP = `
The exit code is 0 if every replay is sound, and 1 if not. A source may hold any number
of replays, each of up to 200 MB once unpacked.

Examples:
  nertz verify replay.json
  nertz verify http://127.0.0.1:3000/v1/matches/ID
  curl 'http://127.0.0.1:3000/v1/replays?tag=league' | nertz verify -`;

export const verifyCommand = (): Command =>
  new Command('verify')
    .description('judge a replay again: its deals, moves, races, timers and scores')
    .argument('<source...>', 'a file, the URL of a match or of replays, or - for standard input')
    .addHelpText('after', HELP)
    .action(async (sources: string[]) => {
      const { verify } = await import('./verify.js');
      if (!(await verify(sources))) process.exitCode = 1;
    });
