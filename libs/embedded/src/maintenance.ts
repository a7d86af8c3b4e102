import { StatementError } from './backend.js';
import type { Bridge } from './bridge.js';

/** A VACUUM reads only the pages that have changed, so this bounds how long everyone waits for one. */
const MOST_NEW_ROWS = 10_000;
/** By default ANALYZE reads 30,000 rows, which takes most of a second when each is on a page of its own. */
const LARGE_TABLE_ROWS = 50_000;
const SMALL_SAMPLE = 'SET LOCAL default_statistics_target = 5; ';

// Otherwise autovacuum's default thresholds. Everyone waits during each of these, so a quiet table is left alone.
const STATEMENTS_DUE = `
  SELECT statement FROM pg_stat_all_tables JOIN pg_class ON pg_class.oid = relid, LATERAL (VALUES
    ('VACUUM ' || relid::regclass,
      n_dead_tup > 50 + 0.2 * reltuples
      OR n_ins_since_vacuum > least(1000 + 0.2 * reltuples, ${MOST_NEW_ROWS})
      OR age(relfrozenxid) > 200000000),
    (CASE WHEN n_live_tup > ${LARGE_TABLE_ROWS} THEN '${SMALL_SAMPLE}' ELSE '' END || 'ANALYZE ' || relid::regclass,
      relkind <> 't' AND pg_class.relname <> 'pg_statistic' AND n_mod_since_analyze > 50 + 0.1 * reltuples)
  ) AS work (statement, due)
  WHERE relkind IN ('r', 'm', 't') AND due`;

/** Does the work of the autovacuum and checkpointer processes, which PGlite lacks. */
export async function runMaintenance(bridge: Bridge, isDiskFull: () => boolean): Promise<void> {
  if (isDiskFull()) return;
  await bridge.query('SELECT pg_stat_force_next_flush()');
  for (const statement of await bridge.query(STATEMENTS_DUE)) {
    if (isDiskFull()) return;
    await bridge.query(statement).catch((error: unknown) => {
      // The table may have been dropped meanwhile. If not, it is due again next time.
      if (!(error instanceof StatementError)) throw error;
    });
  }
  // A checkpoint drops the part of the write-ahead log that a copy still needs.
  if (!bridge.isBeingCopied) await bridge.query('CHECKPOINT');
}
