export { localUrl } from './addresses.js';
export { processMetrics } from './metrics/process-metrics.js';
export * from './start-gateway.js';
