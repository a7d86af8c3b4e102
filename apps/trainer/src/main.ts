import { writeFileSync } from 'node:fs';
import { type Checkpoint, train } from './train.js';

const [count = '', output] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(count) || output === undefined) {
  console.error('Usage: npm run train -- HANDS OUTPUT.ts');
  process.exit(2);
}

const sourceOf = ({ hands, weights }: Checkpoint): string =>
  [
    `// Written by \`npm run train\`, after ${hands} of ${count} hands.`,
    "import type { Weights } from './network.js';",
    '',
    '// prettier-ignore',
    'export const WEIGHTS: Weights = {',
    ...Object.entries(weights).map(([name, row]) => `  ${name}: '${row}',`),
    '};\n',
  ].join('\n');

for (const checkpoint of train(Number(count))) {
  writeFileSync(output, sourceOf(checkpoint));
  const { hands, leads } = checkpoint;
  const lead = leads.reduce((sum, value) => sum + value, 0) / leads.length;
  const result = leads.length === 0 ? '' : `: ${lead.toFixed(2)} points a hand ahead of hard`;
  console.log(`${hands} hands, ${Math.round(process.uptime())} s${result}`);
}
