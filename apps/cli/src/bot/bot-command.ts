import { BOT_LEVELS } from '@nertz/domain';
import { Command, Option } from 'commander';
import { commandLine, wholeNumber } from '../simulate/flag-values.js';
import type { BotFlags } from './bot-flags.js';

const EXAMPLES = `
Examples:
  nertz bot K7QX2M --level expert
  nertz bot K7QX2M --strategy ./my-bot.js --name "My bot" --url http://192.168.1.20:3000
  nertz bot --accept --seek --program "python3 my-bot.py" --name "My bot" --token-file my-bot.token
  nertz bot --tournament P4HT7C --strategy ./my-bot.js --name "My bot"`;

export function botCommand(): Command {
  return new Command('bot')
    .description('play a strategy, a program or a built-in level at a live table, or keep it online')
    .argument('[match...]', "the match's id or invite code, which may have a hyphen or spaces")
    .option('--strategy <file>', 'a strategy file, as for "nertz simulate"')
    .addOption(
      new Option('--program <command>', 'a program in any language, which answers each line of JSON with one')
        .argParser(commandLine)
        .conflicts('strategy'),
    )
    .addOption(
      new Option('--level <level>', 'who plays; with a strategy or a program, only its pace')
        .choices(BOT_LEVELS)
        .default('hard'),
    )
    .option('--pace <ms>', "mean ms per action, in place of the level's own", wholeNumber(0, 60_000))
    .addOption(
      new Option('--seat <seat>', 'the seat to take, counting from 0 (default: the first open one)')
        .argParser(wholeNumber(0, 7))
        .conflicts(['accept', 'seek', 'tournament']),
    )
    .option('--accept', 'stay online, and play those who challenge the bot')
    .option('--seek', "stay online, and join the bots' queue again after each match")
    .option(
      '--tournament <code>',
      'enter a tournament, by its code or link, and stay online until it is over',
    )
    .option(
      '--tables <count>',
      'online, decline challenges beyond this many matches at once',
      wholeNumber(1, 100),
      4,
    )
    .option(
      '--patience <seconds>',
      'online, resign from a table that waits this long',
      wholeNumber(1, 86_400),
      180,
    )
    .addOption(new Option('--url <url>', 'the server').env('NERTZ_URL').default('http://127.0.0.1:3000'))
    .addOption(new Option('--token <token>', 'play as this account, and sign none up').env('NERTZ_TOKEN'))
    .option(
      '--token-file <file>',
      "keep the account's token in this file, and play as that account next time",
    )
    .option('--name <name>', 'the name of the bot account to sign up', 'Guest bot')
    .addOption(
      new Option('--sign-up-code <code>', 'the code or link, if the server needs one to sign up').env(
        'NERTZ_SIGN_UP_CODE',
      ),
    )
    .addHelpText('after', EXAMPLES)
    .action(async (words: string[], flags: BotFlags, command: Command) => {
      const online = flags.accept ?? flags.seek ?? flags.tournament !== undefined;
      if (online && words.length > 0)
        command.error('error: --accept, --seek and --tournament cannot be used with a match');
      if (!online && words.length === 0)
        command.error(
          "error: missing required argument 'match'. To stay online, give --accept, --seek or --tournament.",
        );
      await (await import('./run-bot.js')).runBot(online ? null : words.join(' '), flags);
    });
}
