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
  maxWorkers: 2,
  // A guard against hangs, never a measure of speed.
  testTimeout: 120_000,
};
