import { simulateCommand } from '../../dist/apps/cli/src/simulate/simulate-command.js';

await simulateCommand().parseAsync();
