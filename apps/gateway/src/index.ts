export { localUrl } from './http/addresses.js';
export { processMetrics } from './metrics/process-metrics.js';
export * from './start-gateway.js';
