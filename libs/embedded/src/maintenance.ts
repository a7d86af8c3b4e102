import { setImmediate } from 'node:timers/promises';
import { StatementError } from './backend.js';
import type { Bridge } from './bridge.js';

// Autovacuum's default thresholds. Everyone waits during a VACUUM, so a quiet table is left alone.
const TABLES_DUE = `
  SELECT relid::regclass FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid
  WHERE relkind IN ('r', 'm', 't') AND (
    n_dead_tup > 50 + 0.2 * reltuples
    OR n_ins_since_vacuum > 1000 + 0.2 * reltuples
    OR (relkind <> 't' AND pg_class.relname <> 'pg_statistic' AND n_mod_since_analyze > 50 + 0.1 * reltuples)
    OR age(relfrozenxid) > 200000000)`;

/** Does the work of the autovacuum and checkpointer processes, which PGlite lacks. */
export async function runMaintenance(bridge: Bridge, isDiskFull: () => boolean): Promise<void> {
  if (isDiskFull()) return;
  await bridge.query('SELECT pg_stat_force_next_flush()');
  for (const table of await bridge.query(TABLES_DUE)) {
    // Lets the sockets be read, so that waiting clients go before the next table.
    await setImmediate();
    if (isDiskFull()) return;
    await bridge.query(`VACUUM (ANALYZE) ${table}`).catch((error: unknown) => {
      // The table may have been dropped meanwhile. If not, it is due again next time.
      if (!(error instanceof StatementError)) throw error;
    });
  }
  // A checkpoint drops the part of the write-ahead log that a copy still needs.
  if (!bridge.isBeingCopied) await bridge.query('CHECKPOINT');
}
