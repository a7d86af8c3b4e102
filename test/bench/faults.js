// Strikes real processes while matches are played, then holds every log against what the players were told.
// It exits with 1 if anything is lost, stuck or miscounted. Times are reported, and never judged.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { LoadGenerator } from '../faults/load-generator.js';
import { CLUSTER_FAULTS, EMBEDDED_FAULTS } from '../faults/kinds.js';
import { findViolations } from '../faults/violations.js';
import { Recovery } from '../faults/recovery.js';
import { Contest } from '../faults/contest.js';
import { Seekers } from '../faults/seekers.js';
import { ClusterDeployment, EmbeddedDeployment } from '../faults/deployments.js';
import { median } from './rig/figures.js';
import { machine } from './rig/servers.js';

const KINDS = { ...CLUSTER_FAULTS, ...EMBEDDED_FAULTS };
/** Recovery is mostly a wait for leases and heartbeats, so a long run shares its faults among clusters. */
const FAULTS_PER_CLUSTER = 50;
const CALM_MS = 500;

const { values } = parseArgs({
  options: {
    faults: { type: 'string', default: String(Object.keys(KINDS).length) },
    matches: { type: 'string', default: '20' },
    only: { type: 'string', default: '' },
  },
});
const names = Object.keys(KINDS).filter((name) => new RegExp(values.only).test(name));
if (names.length === 0 || !/^[1-9]\d*$/.test(values.faults) || !(Number(values.matches) >= 4)) {
  console.error('Usage: faults.js [--faults N] [--matches N, at least 4] [--only PATTERN]');
  process.exit(2);
}
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const began = performance.now();
const seconds = (ms) => (Number.isFinite(ms) ? (ms / 1000).toFixed(1) : '-');
const note = (text) => console.error(`${seconds(performance.now() - began).padStart(6)} s  ${text}`);
const recoveries = [];

async function run(deployment, faults, withContest = false) {
  await deployment.start();
  const load = await new LoadGenerator().start(deployment.url, Number(values.matches));
  const seekers = await new Seekers().start(deployment.url);
  const contest = withContest ? await new Contest().enter(deployment.url) : null;
  note(`${deployment.url} has its matches`);
  for (const name of faults) {
    await sleep(CALM_MS);
    await contest?.before(name);
    const times = await KINDS[name](deployment, new Recovery(load));
    recoveries.push({ name, ...times });
    note(`${name}: players ${seconds(times.playersMs)} s, bots ${seconds(times.botsMs)} s`);
  }
  await Promise.all([load.finish(), seekers.finish(), contest?.finish()]);
  if (contest) note(`The tournament met: ${contest.struck.join(', ')}`);
  note(`${deployment.url} has played them out`);
  const violations = [
    ...(await findViolations(deployment, load)),
    ...(await seekers.violations(deployment)),
    ...((await contest?.violations(deployment)) ?? []),
  ];
  await deployment.stop();
  return { violations, matches: load.matches, seeks: seekers.players.flatMap(({ found }) => found) };
}

const plan = Array.from({ length: Number(values.faults) }, (_, index) => names[index % names.length]);
const ofEmbedded = plan.filter((name) => name in EMBEDDED_FAULTS);
const ofClusters = plan.filter((name) => name in CLUSTER_FAULTS);
const clusters = Math.ceil(ofClusters.length / FAULTS_PER_CLUSTER);
const share = Math.ceil(ofClusters.length / clusters);
const results = await Promise.all([
  ...Array.from({ length: clusters }, (_, index) =>
    run(new ClusterDeployment(), ofClusters.slice(index * share, (index + 1) * share), index === 0),
  ),
  ...(ofEmbedded.length > 0 ? [run(new EmbeddedDeployment(), ofEmbedded)] : []),
]);

console.log(
  '| Fault | Times | Players, median (s) | Players, worst (s) | Bots, median (s) | Bots, worst (s) |',
);
console.log('| --- | --- | --- | --- | --- | --- |');
for (const name of new Set(plan)) {
  const own = recoveries.filter((recovery) => recovery.name === name);
  const figures = ['playersMs', 'botsMs'].flatMap((key) => {
    const times = own.flatMap((recovery) => recovery[key] ?? []);
    return [median(times), Math.max(...times)].map(seconds);
  });
  console.log(`| ${[name, own.length, ...figures].join(' | ')} |`);
}
const matches = results.flatMap((result) => result.matches);
const acknowledged = matches.flatMap(({ sent }) => sent.flat()).filter(({ ack }) => ack.ok).length;
const violations = results.flatMap((result) => result.violations);
console.log(
  `\n${plan.length} faults, ${matches.length} matches, ${acknowledged} acknowledged commands, ` +
    `${results.flatMap(({ seeks }) => seeks).length} seeks and ` +
    `${violations.length} violations in ${seconds(performance.now() - began)} s, on ${machine()}`,
);
for (const violation of violations) console.log(violation);
process.exit(violations.length === 0 ? 0 : 1);
