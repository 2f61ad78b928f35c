/** A failure that the person can act on. Surfaces show its message alone, without a stack. */
export class MisslogError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EDQUOT: 'your disk quota is used up',
  ELOOP: 'its symlinks form a loop',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** Why a file could not be read or written, to follow a colon. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? messageOf(error);
}
