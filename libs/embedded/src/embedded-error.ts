/** Why the embedded database cannot start or has died, in one line that is fit to print. */
export class EmbeddedError extends Error {
  override readonly name = 'EmbeddedError';
}

// Checked by shape: errors from WebAssembly or another realm are not instances of Error.
function field(error: unknown, name: string): string | undefined {
  const value: unknown = typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;
  return typeof value === 'string' ? value : undefined;
}

export function codeOf(error: unknown): string | undefined {
  return field(error, 'code');
}

/** Emscripten's file system throws only a number, from WASI's list and not the host's. */
const WASI_ERRORS = new Map([
  [2, 'Permission denied'],
  [19, 'Quota exceeded'],
  [29, 'Input/output error'],
  [51, 'No space left on device'],
  [69, 'Read-only file system'],
]);

export function reasonOf(error: unknown): string {
  if (field(error, 'name') === 'ErrnoError') {
    const errno = Number(Reflect.get(Object(error), 'errno'));
    return WASI_ERRORS.get(errno) ?? `file system error ${errno} (WASI)`;
  }
  return (field(error, 'message') ?? String(error)).replace(/\s+/g, ' ').trim();
}

/** Turns a file system error met in the data folder into its cause. */
export function folderError(folder: string, error: unknown): EmbeddedError {
  if (error instanceof EmbeddedError) return error;
  return new EmbeddedError(`The data folder ${folder} ${folderFault(error)}`, { cause: error });
}

function folderFault(error: unknown): string {
  switch (codeOf(error)) {
    case 'EEXIST':
      return 'is a file, not a folder';
    case 'ENOTDIR':
      return 'has a file where its path needs a folder';
    case 'EACCES':
    case 'EPERM':
      return 'is not writable by this user';
    case 'EROFS':
      return 'is not writable: its disk is read-only';
    case 'ENOSPC':
    case 'EDQUOT':
      return 'is on a full disk';
    default:
      return `cannot be used: ${reasonOf(error)}`;
  }
}
