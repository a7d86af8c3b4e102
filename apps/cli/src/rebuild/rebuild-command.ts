import type { Command } from 'commander';
import { databaseCommand } from '../service/service-commands.js';

export const rebuildCommand = (): Command =>
  databaseCommand('rebuild', 'derive replays, analytics and ratings from the log again; safe while serving')
    .option('--restart', 'start from the beginning, even if an earlier rebuild was cut short')
    .action(async (options: { restart?: boolean }) => (await import('./rebuild.js')).rebuild(options));
