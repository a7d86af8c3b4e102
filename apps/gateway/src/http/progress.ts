import type { ReportProgress } from '@nertz/protocol';
import type { Response } from 'express';

/** Tells a client that its answer is being built, and to ask again. */
export function sendProgress(response: Response, progress: ReportProgress): void {
  response.status(202).set({ 'Retry-After': '1', 'Cache-Control': 'no-store' }).json(progress);
}
