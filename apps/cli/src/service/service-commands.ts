import { Command } from 'commander';

const DATABASE_SETTINGS = `
Settings, from the environment:
  DATABASE_URL           a Postgres database; without it, the embedded one
  NERTZ_DATA_DIR         the folder of the embedded database (.nertz)`;

const SERVICE_SETTINGS = `${DATABASE_SETTINGS}
  PORT                   the port to listen on (3000)
  HOST                   the address to listen on (127.0.0.1)
  REDIS_URL              Redis for the job queues; without it, they are in the database
  NERTZ_PUBLIC_URL       the address that invites carry
  NERTZ_GATEWAY_URL      where a worker's bots connect (HOST and PORT)
  NERTZ_ADVERTISE_URL    where other gateways reach this one (HOST and PORT)
  NERTZ_RATE_LIMITS      "off" lifts every rate limit and cap, for tests (on)
  NERTZ_SHEDDING         "off" keeps taking exports, watchers and matches when behind, for tests (on)
  NERTZ_TRUSTED_PROXIES  the proxies in front: their addresses and subnets, or their number (0)
  NERTZ_CORS_ORIGINS     the other sites whose pages may use the API, or "none" (*)
  NERTZ_SIGN_UP_CODE     a code that newcomers need to sign up (none)
  NERTZ_WORKER_PORT      where "nertz worker" answers /healthz, /readyz and /metrics (nowhere)
  NERTZ_KEEP_BOT_MATCH_DAYS
                         remove finished matches of house bots alone after this many days (never)
  LOG_LEVEL              error, warn, info, debug, trace or silent (info; warn at a terminal)`;

const serviceCommand = (name: string, description: string): Command =>
  new Command(name).description(description).addHelpText('after', SERVICE_SETTINGS);

export const databaseCommand = (name: string, description: string): Command =>
  new Command(name).description(description).addHelpText('after', DATABASE_SETTINGS);

/** Each loads the server's code only when it runs, so that the other commands start quickly. */
export function serviceCommands(): Command[] {
  return [
    serviceCommand('serve', 'run everything on this machine: gateway, worker and database')
      .option('--lan', 'open it to the home network, and print the address and a QR code')
      .action(async (options: { lan?: boolean }) => (await import('./serve.js')).serve(options)),
    serviceCommand('gateway', 'run only the API, the sockets and the tables').action(async () =>
      (await import('./roles.js')).gateway(),
    ),
    serviceCommand('worker', 'run only the bots, and the jobs that build replays and analytics').action(
      async () => (await import('./roles.js')).worker(),
    ),
    databaseCommand('migrate', 'bring the database schema up to date').action(async () =>
      (await import('./migrate.js')).migrate(),
    ),
    databaseCommand('copy', 'copy the whole database: to back it up, restore it, or move it to Postgres')
      .argument('<target>', 'the postgres:// URL of an empty database, or a folder for a new embedded one')
      .action(async (target: string) => (await import('../backup/copy.js')).copy(target)),
    databaseCommand('token', 'print a new token for a player who lost theirs; the old one stops working')
      .argument('<player>', "the player's id, or their name if nobody shares it")
      .action(async (player: string) => (await import('../admin/player-actions.js')).token(player)),
  ];
}
