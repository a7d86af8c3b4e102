/**
 * The same for texts that differ only in letter case or Unicode form. It is worked out here, because what SQL's `lower`
 * does depends on the database's locale. `matches.tags` holds these, so a change needs a new version of `summary`.
 */
export const searchKey = (text: string): string =>
  text
    .normalize('NFKD')
    // Through both cases, so that ẞ, ß and ss meet, as do ς and σ.
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    // The dot that İ leaves behind, and the choice between the two looks of an emoji.
    .replace(/(?<=i)\u0307|\p{Variation_Selector}/gu, '')
    .normalize('NFKC')
    .trim();
