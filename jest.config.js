const swc = {
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
  },
};

export default {
  roots: ['apps', 'libs', 'test'],
  testMatch: ['**/*.spec.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['@swc/jest', swc] },
  moduleNameMapper: {
    '^@nertz/(gateway|worker)$': '<rootDir>/apps/$1/src/index.ts',
    '^@nertz/analysis/verify$': '<rootDir>/libs/analysis/src/verify/index.ts',
    '^@nertz/(\\w+)$': '<rootDir>/libs/$1/src/index.ts',
    '^(\\.{1,2}/.*)\\.js$': '$1',
  },
  globalSetup: './test/global-setup.js',
  setupFiles: ['./test/embedded/quick-start.js'],
  // One more than the cores of a small machine, since many tests wait for a server.
  maxWorkers: 3,
  // A worker keeps every file's modules, and grows slower as its heap fills.
  workerIdleMemoryLimit: '300MB',
  // A guard against hangs, never a measure of speed.
  testTimeout: 120_000,
};
