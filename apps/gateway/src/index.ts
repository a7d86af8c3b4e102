export { localUrl } from './addresses.js';
export * from './start-gateway.js';
