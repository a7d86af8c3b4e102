import { commitmentOf } from '@nertz/domain';

/** The token that replaces this one, given that salt. Whoever chose the salt knows it even if the answer is lost. */
export const nextToken = (token: string, salt: string): string => `nz_${commitmentOf(`${token} ${salt}`)}`;
