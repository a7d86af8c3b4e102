import type { BotLevel } from '@nertz/domain';

export interface BotFlags {
  readonly strategy?: string;
  readonly program?: string;
  readonly level: BotLevel;
  readonly pace?: number;
  readonly seat?: number;
  readonly accept?: true;
  readonly seek?: true;
  /** Its code or id. */
  readonly tournament?: string;
  readonly tables: number;
  /** In seconds. */
  readonly patience: number;
  readonly url: string;
  readonly token?: string;
  readonly tokenFile?: string;
  readonly name: string;
  readonly signUpCode?: string;
}
