/** The libraries that each library may import. */
const LAYERS = {
  domain: [],
  tournament: ['domain'],
  protocol: ['domain', 'tournament'],
  table: ['domain', 'protocol'],
  client: ['domain', 'protocol'],
  bots: ['domain'],
  pairing: ['domain'],
  analysis: ['domain', 'protocol', 'bots'],
  store: ['domain', 'tournament', 'protocol'],
  projections: ['domain', 'tournament', 'protocol', 'analysis', 'store'],
  queue: ['protocol'],
  embedded: [],
};

/** The gateway's floors. Every other folder of it is a feature. */
const GATEWAY = '^apps/gateway/src/';
const GROUND = 'dependencies|http|metrics';
const SHARED = 'auth|limits|load|tables';

/** The browser's shared folders. Each may import those before it. */
const WEB_SHARED = ['cards', 'shell', 'table', 'charts', 'results'];

/** The other features that each of the browser's features may import. */
const WEB_FEATURES = {
  players: [],
  matches: ['players'],
  reports: [],
  replays: ['reports'],
  inbox: [],
  daily: [],
  tournaments: ['inbox', 'matches'],
  home: ['daily', 'inbox', 'matches', 'tournaments'],
  play: ['daily', 'inbox', 'players', 'matches', 'replays', 'reports'],
  lesson: ['inbox', 'matches', 'play'],
  drills: ['inbox', 'lesson', 'play'],
  analytics: ['inbox'],
  ratings: ['inbox'],
};

const WEB_FOLDERS = [
  ...WEB_SHARED.map((folder, index) => ({ folder, allowed: WEB_SHARED.slice(0, index) })),
  ...Object.entries(WEB_FEATURES).map(([folder, others]) => ({
    folder,
    allowed: [...WEB_SHARED, ...others],
  })),
];

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    rule('resolvable', {}, { couldNotResolve: true }),
    ...Object.entries(LAYERS).map(([lib, allowed]) =>
      rule(
        `${lib}-imports`,
        { path: `^libs/${lib}/` },
        { path: '^(libs|apps|test)/', pathNot: `^libs/(${[lib, ...allowed].join('|')})/` },
      ),
    ),
    rule(
      'domain-is-pure',
      { path: '^libs/domain/' },
      { pathNot: ['^libs/domain/', 'node_modules/@noble/hashes/'] },
    ),
    rule(
      'runs-in-a-browser',
      { path: '^libs/(protocol|client|bots|analysis)/' },
      { dependencyTypes: ['core'] },
    ),
    rule(
      'apps-stay-apart',
      { path: '^apps/(gateway|worker|web|trainer)/' },
      { path: '^apps/', pathNot: '^apps/$1/' },
    ),
    rule(
      'gateway-ground-imports',
      { path: `${GATEWAY}(${GROUND})/` },
      { path: GATEWAY, pathNot: `${GATEWAY}(${GROUND})/` },
    ),
    rule(
      'gateway-shared-imports',
      { path: `${GATEWAY}(${SHARED})/` },
      { path: GATEWAY, pathNot: `${GATEWAY}(${GROUND}|${SHARED})/` },
    ),
    rule(
      'gateway-features-import-modules',
      { path: `${GATEWAY}([^/]+)/` },
      {
        path: GATEWAY,
        pathNot: [`${GATEWAY}($1|${GROUND}|${SHARED})/`, `${GATEWAY}[^/]+/[^/]+\\.module\\.ts$`],
      },
    ),
    { ...rule('gateway-folders-have-no-cycles', { path: GATEWAY }, { circular: true }), scope: 'folder' },
    rule(
      'web-uses-the-public-api',
      { path: '^apps/web/' },
      { path: '^libs/', pathNot: '^libs/(domain|protocol|client|bots|analysis/src/verify)/' },
    ),
    ...WEB_FOLDERS.map(({ folder, allowed }) =>
      rule(
        `web-${folder}-imports`,
        { path: `^apps/web/src/${folder}/` },
        { path: '^apps/web/', pathNot: `^apps/web/src/(${[folder, ...allowed].join('|')})/` },
      ),
    ),
    rule(
      'web-folders-are-listed',
      { path: '^apps/web/' },
      { path: `^apps/web/src/(?!(${WEB_FOLDERS.map(({ folder }) => folder).join('|')})/).+/` },
    ),
  ],
  options: {
    exclude: '\\.spec\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
