import { config } from 'zod';

// Zod would try to compile its schemas, which the page's content security policy forbids and reports.
config({ jitless: true });
