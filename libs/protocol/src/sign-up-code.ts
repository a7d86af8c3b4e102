const IN_LINK = /#code=(.*)$/s;
const SEPARATORS = /[\p{White_Space}\p{Default_Ignorable_Code_Point}\p{Dash}]/gu;

/** What two sign-up codes must share. Letter case, spaces, hyphens and a phone's curly quotes do not count. */
export const plainSignUpCode = (code: string): string =>
  code.normalize('NFKC').toLowerCase().replace(SEPARATORS, '').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** The code in what someone gave, which may be a whole link such as `https://club.example/#code=Red%20Queen`. */
export function signUpCodeIn(given: string): string {
  const linked = IN_LINK.exec(given)?.[1];
  if (linked === undefined) return plainSignUpCode(given);
  // Only percent escapes mean anything in a fragment.
  const query = new URLSearchParams(`code=${linked.replace(/[+&]/g, encodeURIComponent)}`);
  return plainSignUpCode(query.get('code') ?? '');
}
