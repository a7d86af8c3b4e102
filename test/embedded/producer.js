// Attaches to the server that runs on a data folder, and adds one job.
import { createPostgresBackend, Queue, setDefaultBackendFactory } from 'bullmq';
import { findEmbedded } from '#nertz/embedded';

const [folder, name] = process.argv.slice(2);
setDefaultBackendFactory(createPostgresBackend);
const queue = new Queue(name, {
  connection: { connectionString: await findEmbedded(folder), migrate: true },
});
await queue.add('greet', { from: process.pid });
await queue.close();
