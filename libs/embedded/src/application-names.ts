// The values of `application_name` that the bridge treats specially.

/** The connections on which moves are committed. They wait for no queue of other statements. */
export const URGENT = 'nertz commits';

/** While one is connected, there is no checkpoint. It writes nothing, so it is served on a full disk too. */
export const COPIER = 'nertz copy';
