export const PROVISIONAL =
  'A rating is provisional until five rated matches, or if a person’s account plays faster than hands can. Provisional ratings are ranked after the others.';
