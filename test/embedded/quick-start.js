import { setFlagsFromString } from 'node:v8';

// Optimising PGlite's WebAssembly doubles the cost of a start, and no test lives long enough to gain by it.
// Jest loads this before each file, and so do the processes that tests start. Benchmarks and the fault run do not.
setFlagsFromString('--wasm-lazy-compilation --no-wasm-tier-up --no-wasm-dynamic-tiering');
