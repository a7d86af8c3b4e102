import { type Gateway, localUrl, startGateway } from '@nertz/gateway';
import type { Queues } from '@nertz/queue';
import { codeOf } from '@nertz/store';
import { renderUnicodeCompact } from 'uqr';
import { UserError } from '../user-error.js';
import { VERSION } from '../version.js';
import {
  applyMigrations,
  explainDatabase,
  openQueues,
  openStorage,
  requireSchema,
  type Storage,
} from './backends.js';
import type { EarlyCallers } from './early-callers.js';
import { Lifetime } from './lifetime.js';
import { readSettings, type Settings } from './settings.js';
import { serveWorkerProbes } from './worker-probes.js';
import { WorkerThread } from './worker-thread.js';

interface Parts extends Storage {
  readonly queues: Queues;
}

interface GatewayOptions {
  readonly lan: boolean;
  readonly early: EarlyCallers | null;
}

function explainListening(error: unknown, settings: Settings, name: 'PORT' | 'NERTZ_WORKER_PORT'): unknown {
  const { HOST, [name]: port } = settings;
  switch (codeOf(error)) {
    case 'EADDRINUSE':
      return new UserError(
        `Port ${port} is already in use on ${HOST}: stop what is using it, or set ${name}`,
      );
    case 'EACCES':
      return new UserError(`This user may not listen on port ${port}: set ${name} to 1024 or above`);
    case 'EADDRNOTAVAIL':
    case 'ENOTFOUND':
    case 'EAI_AGAIN':
    case 'EINVAL':
      return new UserError(`HOST must be an address of this machine, and ${HOST} is not`);
    default:
      return error;
  }
}

async function runGateway(
  settings: Settings,
  parts: Parts,
  lifetime: Lifetime,
  { lan, early }: GatewayOptions,
): Promise<Gateway> {
  const gateway = await startGateway({
    ...parts,
    earlyCallers: () => early?.handOver() ?? [],
    http: {
      host: settings.HOST,
      port: settings.PORT,
      publicUrl: settings.NERTZ_PUBLIC_URL ?? null,
      lan,
      trust: settings.NERTZ_TRUSTED_PROXIES,
      corsOrigins: settings.NERTZ_CORS_ORIGINS,
      signUpCode: settings.NERTZ_SIGN_UP_CODE ?? null,
      version: VERSION,
    },
    limits: {
      enforced: settings.NERTZ_RATE_LIMITS === 'on',
      shedding: settings.NERTZ_SHEDDING === 'on',
      redisUrl: settings.REDIS_URL ?? null,
    },
    cluster: {
      databaseUrl: parts.databaseUrl,
      dataDir: parts.embedded ? settings.NERTZ_DATA_DIR : null,
      advertiseUrl: settings.NERTZ_ADVERTISE_URL ?? null,
      alone: parts.embedded,
    },
  })
    .catch((error: unknown) => Promise.reject(explainListening(error, settings, 'PORT')))
    .catch(explainDatabase);
  lifetime.onStop(() => gateway.stop());
  return gateway;
}

/** Returns where they are answered, if anywhere. */
async function runWorkerProbes(
  settings: Settings,
  parts: Parts,
  lifetime: Lifetime,
): Promise<string | undefined> {
  if (settings.NERTZ_WORKER_PORT === undefined) return undefined;
  const probes = await serveWorkerProbes(settings.HOST, settings.NERTZ_WORKER_PORT, parts).catch(
    (error: unknown) => Promise.reject(explainListening(error, settings, 'NERTZ_WORKER_PORT')),
  );
  lifetime.onStop(() => probes.stop());
  return localUrl(settings.HOST, probes.port);
}

/** Call it last, so that a start that fails prints only its cause. */
function logLife(
  role: string,
  url: string | undefined,
  { logger, embedded }: Storage,
  lifetime: Lifetime,
): void {
  logger.info({ role, url, version: VERSION, embedded }, 'Started');
  lifetime.onStop(async () => logger.info({ role }, 'Stopping'));
}

function printPublicUrl({ NERTZ_PUBLIC_URL }: Settings): void {
  if (NERTZ_PUBLIC_URL !== undefined) console.log(`Players open ${NERTZ_PUBLIC_URL}`);
}

export async function runAll(
  settings: Settings,
  storage: Storage,
  lifetime: Lifetime,
  options: GatewayOptions,
): Promise<void> {
  const workerThread = new WorkerThread(settings);
  await applyMigrations(storage);
  const parts = { ...storage, queues: await openQueues(settings, storage, lifetime) };
  const gateway = await runGateway(settings, parts, lifetime, options);
  await workerThread.start(settings.NERTZ_GATEWAY_URL ?? gateway.url, lifetime);
  logLife('serve', gateway.url, storage, lifetime);
  console.log(`nertz is running at ${gateway.url}`);
  if (!options.lan) return printPublicUrl(settings);
  const url = settings.NERTZ_PUBLIC_URL ?? gateway.networkUrl;
  console.log(`On your network: ${url}\n${renderUnicodeCompact(url, { border: 2 })}`);
}

export function gateway(): Promise<void> {
  return Lifetime.serve(async (lifetime) => {
    const settings = readSettings(process.env);
    const storage = await openStorage(settings, 'start', lifetime, { serving: true });
    await requireSchema(storage);
    const queues = await openQueues(settings, storage, lifetime);
    const { url } = await runGateway(settings, { ...storage, queues }, lifetime, { lan: false, early: null });
    logLife('gateway', url, storage, lifetime);
    console.log(`nertz gateway is running at ${url}`);
    printPublicUrl(settings);
  });
}

export function worker(): Promise<void> {
  return Lifetime.serve(async (lifetime) => {
    const settings = readSettings(process.env);
    const storage = await openStorage(settings, 'attach', lifetime, { serving: true });
    await requireSchema(storage);
    const queues = await openQueues(settings, storage, lifetime);
    const gatewayUrl = settings.NERTZ_GATEWAY_URL ?? localUrl(settings.HOST, settings.PORT);
    const url = await runWorkerProbes(settings, { ...storage, queues }, lifetime);
    const { startWorker } = await import('@nertz/worker');
    const keepBotMatchDays = settings.NERTZ_KEEP_BOT_MATCH_DAYS;
    const running = await startWorker({ ...storage, queues, gatewayUrl, keepBotMatchDays });
    lifetime.onStop(() => running.stop());
    logLife('worker', url, storage, lifetime);
    console.log(`nertz worker is running; its bots connect to ${gatewayUrl}`);
  });
}
