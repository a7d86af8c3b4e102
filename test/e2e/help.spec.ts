import { describe, expect, it } from '@jest/globals';
import { runNertz } from './process.js';

const helpOf = async (command: string) => (await runNertz([command, '--help'])).stdout;

describe('--help', () => {
  it('lists the settings that a command reads', async () => {
    const [serve, rebuild] = await Promise.all([helpOf('serve'), helpOf('rebuild')]);
    expect(serve).toMatch(/DATABASE_URL.*PORT/s);
    expect(rebuild).toContain('DATABASE_URL');
    expect(rebuild).not.toContain('PORT');
  });

  it('shows the default of a list as it would be typed', async () => {
    expect(await helpOf('simulate')).toContain('spike in ms (default: 100)');
  });
});
