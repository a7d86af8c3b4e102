import { config } from 'zod/v4';

// The build gives this module to whatever imports zod, so that this runs before any schema is made.
// Zod would otherwise try to compile them, which the page's content security policy forbids and reports.
config({ jitless: true });

export * from 'zod/v4';
