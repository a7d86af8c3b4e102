#!/usr/bin/env node
import { Command } from 'commander';
import { adminCommand } from './admin/admin-command.js';
import { botCommand } from './bot/bot-command.js';
import { rebuildCommand } from './rebuild/rebuild-command.js';
import { serviceCommands } from './service/service-commands.js';
import { simulateCommand } from './simulate/simulate-command.js';
import { UserError } from './user-error.js';
import { verifyCommand } from './verify/verify-command.js';
import { VERSION } from './version.js';

const program = new Command('nertz')
  .description('Play and study Nertz, the real-time solitaire race')
  .version(VERSION);
for (const command of serviceCommands()) program.addCommand(command);
program.addCommand(botCommand());
program.addCommand(simulateCommand());
program.addCommand(verifyCommand());
program.addCommand(rebuildCommand());
program.addCommand(adminCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof UserError ? `nertz: ${error.message}` : error);
  // A connection that could not be closed must not keep a failed run alive.
  process.exit(1);
}
