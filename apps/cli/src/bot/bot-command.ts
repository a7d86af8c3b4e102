import { BOT_LEVELS } from '@nertz/domain';
import { Command, Option } from 'commander';
import { wholeNumber } from '../simulate/flag-values.js';
import type { BotFlags } from './run-bot.js';

const EXAMPLES = `
Examples:
  nertz bot K7QX2M --level expert
  nertz bot K7QX2M --strategy ./my-bot.js --name "My bot" --url http://192.168.1.20:3000`;

export function botCommand(): Command {
  return new Command('bot')
    .description('seat a strategy of your own, or a built-in level, at a live table')
    .argument('<match...>', "the match's id or invite code, which may have a hyphen or spaces")
    .option('--strategy <file>', 'a strategy file, as for "nertz simulate"')
    .addOption(
      new Option('--level <level>', 'who plays; with a strategy, only its pace')
        .choices(BOT_LEVELS)
        .default('hard'),
    )
    .option('--pace <ms>', "mean ms per action, in place of the level's own", wholeNumber(0, 60_000))
    .option(
      '--seat <seat>',
      'the seat to take, counting from 0 (default: the first open one)',
      wholeNumber(0, 7),
    )
    .addOption(new Option('--url <url>', 'the server').env('NERTZ_URL').default('http://127.0.0.1:3000'))
    .addOption(new Option('--token <token>', 'play as this account, and sign none up').env('NERTZ_TOKEN'))
    .option('--name <name>', 'the name of the bot account to sign up', 'Guest bot')
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[], flags: BotFlags) =>
      (await import('./run-bot.js')).runBot(words.join(' '), flags),
    );
}
