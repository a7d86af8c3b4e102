// Preloaded into each measured server, to report its own CPU time and memory.
process.on('message', (request) => {
  if (request === 'collect') globalThis.gc();
  const { user, system } = process.cpuUsage();
  process.send({ cpuUs: user + system, ...process.memoryUsage() });
});
process.channel?.unref();
