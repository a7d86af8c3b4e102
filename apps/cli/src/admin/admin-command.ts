import { Command } from 'commander';
import { databaseCommand } from '../service/service-commands.js';

const PLAYER = "the player's id, the link to their profile, or their name if nobody shares it";
const MATCH = 'its id, its link, or its code';

const PLAYER_ACTIONS = {
  ban: 'shut a player out: they resign their matches and leave the leaderboard',
  unban: 'let a banned player back in, with their token and rating',
  erase: 'erase an account for good, with its names, titles and tags',
} as const;

const MATCH_ACTIONS = {
  end: 'end a match or a tournament; its finished hands or rounds count',
  unlist: 'take a match or a tournament off the public lists, for good',
  unrate: 'take a finished match out of the ratings, and correct those that followed it',
} as const;

const entriesOf = <Name extends string>(actions: Record<Name, string>): [Name, string][] =>
  Object.entries(actions) as [Name, string][];

export function adminCommand(): Command {
  const commands = [
    databaseCommand('players', 'find players, with their matches, ratings and pace')
      .argument('[text]', 'a part of the name, in any letter case; without it, the newest')
      .action(async (text = '') => (await import('./listings.js')).players(text as string)),
    ...entriesOf(PLAYER_ACTIONS).map(([name, description]) =>
      databaseCommand(name, description)
        .argument('<player>', PLAYER)
        .action(async (player: string) => (await import('./player-actions.js'))[name](player)),
    ),
    databaseCommand('rename', "change a player's name; finished matches keep the old one")
      .argument('<player>', PLAYER)
      .argument('<name>', 'the new name')
      .action(async (player: string, name: string) =>
        (await import('./player-actions.js')).rename(player, name),
      ),
    ...entriesOf(MATCH_ACTIONS).map(([name, description]) =>
      databaseCommand(name, description)
        .argument('<match>', MATCH)
        .action(async (match: string) => (await import('./match-actions.js'))[name](match)),
    ),
    databaseCommand(
      'log',
      'list all that these commands have done, and players who erased themselves',
    ).action(async () => (await import('./listings.js')).log()),
  ];
  return commands.reduce(
    (admin, command) => admin.addCommand(command),
    new Command('admin').description('keep order, on a running server or a stopped one'),
  );
}
