/** Routes whose answers are not about stored data. */
const ABOUT_THE_SERVER = ['/healthz', '/readyz', '/metrics', '/v1/server', '/v1/session'];
const GROUPINGS = ['day', 'week', 'month', 'seats', 'preset', 'opponent', 'match'];

/** The GETs whose answers are frozen. Those with `as` carry that player's token. */
export function questionsAbout({ players, matches, tournament, daily }, firstCursor) {
  const [ada, zoe] = [players.ada.id, players.zoe.id];
  const anyones = [
    '/v1/matches',
    '/v1/matches?limit=1',
    `/v1/matches?limit=1&cursor=${encodeURIComponent(firstCursor)}`,
    ...['tag=league', 'status=paused', 'open=true', 'rated=true', 'preset=quick', 'seats=2'].map(
      (filter) => `/v1/matches?${filter}`,
    ),
    ...Object.values(matches).flatMap((id) =>
      ['', '/view', '/replay', '/replay?format=ndjson'].map((rest) => `/v1/matches/${id}${rest}`),
    ),
    `/v1/matches/${matches.finished}/view?seq=60`,
    `/v1/matches/${matches.finished}/analysis`,
    `/v1/matches/${matches.paused}/analysis?hand=1`,
    `/v1/matches/${matches.lobby}/analysis?hand=1`,
    ...Object.values(players).flatMap(({ id }) =>
      ['', '/ratings', '/analytics', '/coach'].map((rest) => `/v1/players/${id}${rest}`),
    ),
    ...GROUPINGS.map((key) => `/v1/players/${ada}/analytics?seeded=true&groupBy=${key}`),
    `/v1/players/${ada}/analytics?groupBy=opponent&format=csv`,
    ...(tournament
      ? [
          '/v1/tournaments',
          `/v1/tournaments/${tournament}`,
          `/v1/tournaments/${tournament}/standings`,
          `/v1/leagues/${ada}/Winter`,
        ]
      : []),
    '/v1/results?ratings=true',
    '/v1/leaderboard',
    '/v1/leaderboard?kind=bot',
    ...['json', 'csv', 'ndjson'].map((format) => `/v1/hands?format=${format}`),
  ];
  const adas = [
    '/v1/players/me',
    '/v1/players/me/inbox',
    '/v1/players/me/drills',
    '/v1/players/me/ratings',
    '/v1/players/me/analytics',
    `/v1/matches?playerId=${zoe}`,
    `/v1/matches?hostId=${zoe}`,
    '/v1/replays',
    `/v1/matches/${matches.paused}/stakes`,
  ];
  const dees = daily ? [`/v1/daily?date=${daily.date}`, `/v1/matches/${daily.matchId}/replay`] : [];
  return [
    ...anyones.map((path) => ({ path })),
    ...adas.map((path) => ({ path, as: 'ada' })),
    ...dees.map((path) => ({ path, as: 'dee' })),
  ];
}

/** The GET routes of an OpenAPI document that no question asks. */
export function unaskedRoutes(openApi, questions) {
  const paths = questions.map(({ path }) => path.split('?')[0]);
  return Object.keys(openApi.paths).filter((route) => {
    const pattern = new RegExp(`^${route.replaceAll(/{\w+}/g, '[^/]+')}$`);
    const isAsked = ABOUT_THE_SERVER.includes(route) || paths.some((path) => pattern.test(path));
    return 'get' in openApi.paths[route] && !isAsked;
  });
}
