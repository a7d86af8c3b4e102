// The entry of a thread that writes an empty cluster and ends, which returns the memory that initdb takes.
import { workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

const database = await PGlite.create({ fs: new NodeFS(String(workerData)) });
await database.close();
process.exit(0);
