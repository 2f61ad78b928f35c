/** One thing that a session did, as opposed to what it only looked at. Paths and folders are absolute. */
export type Deed = (FileDeed | CommandDeed | { readonly kind: 'tool'; readonly name: string }) & {
  /** Which of the session's requests it served, from 0. */
  readonly turn?: number;
  /** What the agent said just before. */
  readonly announced?: string;
};

export interface FileDeed {
  /** `create` is a file that is known to be new, and `write` one that may be. */
  readonly kind: 'create' | 'write' | 'edit' | 'delete';
  readonly path: string;
  /** The text that an edit replaced, and what it put there. */
  readonly swap?: readonly [from: string, to: string];
  /** Lines that it added. */
  readonly added?: readonly string[];
}

export interface CommandDeed {
  readonly kind: 'run';
  readonly script: string;
  readonly cwd: string;
  /** The program and its arguments, without wrappers such as `npx`. */
  readonly words: readonly string[];
}

export function isOnFile(deed: Deed): deed is Deed & FileDeed {
  return 'path' in deed;
}
