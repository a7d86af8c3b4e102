// Speed is measured in the process's CPU time, which includes the garbage collector's and the compiler's threads.
import { cpus } from 'node:os';
import { policyOf, playLive, simulate } from '#nertz/bots';
import { createMatch, Link, playersOf, Referee, toLive } from '#nertz/domain';

const LIVE_TABLES = 125;
const LIVE_MS = 20_000;

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function handsASecond() {
  const experiment = {
    entrants: Array.from({ length: 4 }, () => ({ level: 'hard' })),
    game: 'hand',
    seed: 'speed',
  };
  simulate({ ...experiment, seed: 'warm-up' }, 400);
  const start = cpuMs();
  const { hands } = simulate(experiment, 2000);
  console.log(`four-seat hard hands a second: ${Math.round((1000 * hands) / (cpuMs() - start))}`);
}

function expertDecisions() {
  const times = [];
  const timed = (policy) => (situation) => {
    const start = cpuMs();
    const choice = policy(situation);
    times.push(cpuMs() - start);
    return choice;
  };
  const entrants = Array.from({ length: 4 }, () => ({ policy: timed(policyOf('expert')) }));
  simulate({ entrants, game: 'hand', seed: 'speed' }, 300);
  times.sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * times.length)].toFixed(3);
  console.log(`expert decisions: median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, of ${times.length}`);
}

/** A table of four live experts whose referee runs in this process, with no sockets. */
function liveTable(seed, signal, onCommand) {
  const now = () => Math.round(performance.now());
  const seats = Array.from({ length: 4 }, () => ({ places: [{ kind: 'bot', level: 'expert' }] }));
  const plan = { matchId: seed, hostId: 'host', seed, seeded: true, rules: { countdownMs: 0 }, seats };
  const referee = new Referee(createMatch(plan, now()).state);
  const listeners = new Set();
  return playersOf(referee.state.view).map(({ id: playerId }) => {
    const sender = { playerId, standIn: false, link: new Link() };
    const table = {
      get view() {
        return referee.state.view;
      },
      now,
      on: (_name, listener) => listeners.add(listener) && (() => listeners.delete(listener)),
      async send(command) {
        referee.submitCommand(sender, { id: 'bench', hand: table.view.hand, command }, now());
        const { events, refusal } = referee.next(now());
        for (const listener of listeners) listener(events.map(toLive));
        onCommand();
        return refusal ?? { ok: true };
      },
    };
    return playLive(table, { playerId, level: 'expert', signal });
  });
}

async function liveBots() {
  let commands = 0;
  const tables = Array.from({ length: LIVE_TABLES }, (_, index) =>
    liveTable(`live:${index}`, AbortSignal.timeout(LIVE_MS), () => commands++),
  );
  const start = cpuMs();
  await Promise.all(tables.flat());
  const share = ((100 * (cpuMs() - start)) / LIVE_MS).toFixed(1);
  console.log(
    `${4 * LIVE_TABLES} live experts: ${Math.round((1000 * commands) / LIVE_MS)} commands a second, ${share}% of a core`,
  );
}

export async function speed() {
  console.log(`${cpus()[0].model}, Node ${process.version}`);
  handsASecond();
  expertDecisions();
  await liveBots();
}
