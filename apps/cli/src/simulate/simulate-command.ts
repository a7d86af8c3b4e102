import { availableParallelism } from 'node:os';
import { reportOn, roundsFor, StrategyError } from '@nertz/bots';
import { PRESET_NAMES, RULE_RANGES } from '@nertz/domain';
import { Command, Option } from 'commander';
import { addRule, commandLine, listOf, repeated, share, wholeNumber } from './flag-values.js';
import { PlanError, type PlanFlags, planOf } from './plan.js';
import { ProgressBar } from './progress-bar.js';
import { reportText } from './report-text.js';
import { runRounds } from './run-rounds.js';

interface Flags extends PlanFlags {
  readonly hands: number;
  readonly threads: number;
  readonly json?: true;
}

const EXAMPLES = `
Options that take a list take one value for every seat, or one for each: --rtt 20,200.

Examples:
  nertz simulate expert hard --hands 5000
  nertz simulate easy+easy medium --matches 100 --rule jokers --rule targetScore=50
  nertz simulate --bot ./my-bot.js hard hard hard
  nertz simulate --program "python3 my-bot.py" medium
  nertz simulate hard hard --rtt 20,200 --jitter 20 --rule maxLagMs=0`;

async function simulate(seats: readonly string[], flags: Flags): Promise<string> {
  const plan = planOf(seats, flags);
  const rounds = roundsFor(flags.matches ?? flags.hands, plan.seats.length);
  const bar = new ProgressBar(process.stderr, rounds);
  try {
    const report = reportOn(await runRounds(plan, rounds, flags.threads, (done) => bar.show(done)));
    return flags.json ? JSON.stringify({ plan, ...report }, null, 2) : reportText(plan, report);
  } finally {
    bar.clear();
  }
}

export function simulateCommand(): Command {
  const games = wholeNumber(1, 1_000_000);
  const lags = listOf(wholeNumber(0, 5000));
  return new Command('simulate')
    .description('play bots against each other in virtual time, with no server')
    .argument(
      '[seats...]',
      'easy, medium, hard, expert or a strategy file; join partners with + (default: one of each level)',
    )
    .option(
      '--bot <file>',
      'seat a strategy of your own first, by default against hard; repeatable',
      repeated(),
    )
    .option(
      '--program <command>',
      'the same for a program in any language, which answers each line of JSON with one; repeatable',
      repeated(commandLine),
    )
    .option('--hands <count>', 'play this many single hands', games, 1000)
    .addOption(
      new Option('--matches <count>', 'play whole matches instead').argParser(games).conflicts('hands'),
    )
    .option('--seed <text>', 'fixes the deals and the timing', 'nertz')
    .addOption(
      new Option('--preset <name>', 'the rules to start from').choices(PRESET_NAMES).default('standard'),
    )
    .option('--rule <key=value>', 'a house rule; repeatable', addRule)
    .option(
      '--pace <list>',
      "mean ms per action, in place of each level's own",
      listOf(wholeNumber(0, 60_000)),
    )
    .option(
      '--nertz-pile <list>',
      'Nertz pile sizes, as handicaps',
      listOf(wholeNumber(...RULE_RANGES.nertzPileSize)),
    )
    .option('--rtt <list>', 'round trips in ms', lags)
    .option('--jitter <list>', 'up to this many ms more for each packet, each way', lags)
    .option('--spikes <list>', 'the share of packets that meet a spike', listOf(share))
    .addOption(
      new Option('--spike-ms <list>', 'the length of a spike in ms').argParser(lags).default([100], '100'),
    )
    .option('--threads <count>', 'worker threads', wholeNumber(1, 256), availableParallelism())
    .option('--json', 'print the report as JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (seats: string[], flags: Flags, command: Command) => {
      try {
        console.log(await simulate(seats, flags));
      } catch (error) {
        if (error instanceof PlanError || error instanceof StrategyError)
          command.error(`error: ${error.message}`);
        throw error;
      }
    });
}
