export const REACTIONS = ['hello', 'well_played', 'wow', 'oops', 'thanks', 'again'] as const;
export type ReactionName = (typeof REACTIONS)[number];
