/** Limits on the size of input. Limits on rates are the gateway's. */
export const LIMITS = {
  bodyBytes: 64 * 1024,
  messageBytes: 4 * 1024,
  nameLength: 32,
  titleLength: 100,
  tagLength: 40,
  tags: 10,
  seedLength: 200,
  signUpCodeLength: 100,
  paceMs: 60_000,
  pageSize: 200,
} as const;
