// Preloaded into each measured server, to report its own CPU time and memory.
import { isMainThread } from 'node:worker_threads';

process.on('message', (request) => {
  if (request === 'collect') globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpuUs: user + system, ...process.memoryUsage() });
});
if (isMainThread) process.channel?.unref();
