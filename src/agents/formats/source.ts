import { entryAt } from '../../project/file-kind';
import { absolutePath, isInside } from '../../project/paths';
import { renameEdits } from '../../project/plan';
import type { Problem } from '../../project/problem';

/** The steering file that most agents read. */
export const SHARED_STEERING = 'AGENTS.md';
/** The file in a skill's folder, for every agent. */
export const SKILL_FILE = 'SKILL.md';

/** One kind of harness file that an agent reads, and how it reads it. */
export interface Source {
  readonly kind: 'steering' | 'hook' | 'skill';
  /** Globs from a project's folder. */
  readonly project?: readonly string[];
  /** Globs from the user's own folders, by folder. */
  readonly user?: Readonly<Record<string, readonly string[]>>;
  /** Whether a copy in a subfolder is loaded for work there. If not, it needs the agent to be started there. */
  readonly cascades?: boolean;
  readonly read: (file: HarnessFile) => Reading[];
}

export interface HarnessFile {
  /** The real file behind any symlink, as shown to people. */
  readonly path: string;
  /** The absolute path at which the agent looks. */
  readonly foundAt: string;
  readonly text: string;
  readonly root: string;
  /** The project folder that the file belongs to. Undefined for the user's own files. */
  readonly folder: string | undefined;
}

/** What one agent makes of one item in a file. */
export interface Reading {
  /** Tells the hooks of one file apart. */
  readonly name?: string;
  readonly label?: string;
  readonly line?: number;
  /** When it applies, in a few words. */
  readonly applies: string;
  readonly loaded: boolean;
  readonly problems?: readonly Problem[];
  readonly command?: HookCommand;
  /** Absolute paths of the files that this one pulls in. */
  readonly imports?: readonly string[];
  /** The offset at which the agent stops reading. */
  readonly cutAt?: number;
  /** The file's text without this hook: null where it held no more, and undefined where it cannot be cut out. */
  readonly without?: () => string | null | undefined;
}

export interface HookCommand {
  readonly text: string;
  readonly line: number;
  /** Whether the agent acts on the exit status at this event. */
  readonly canBlock: boolean;
  /** Undefined where it depends on the project that is open. */
  readonly cwd: string | undefined;
  readonly rootVariables?: readonly string[];
}

export function problemIn(
  file: HarnessFile,
  line: number,
  message: string,
  repair?: Problem['repair'],
  severity: Problem['severity'] = 'warning',
): Problem {
  return { path: file.path, line, severity, message, repair };
}

/** A link or a hook that came with the project must not lead a repair to a file outside it. */
export function mayRepair({ root, folder }: HarnessFile, shown: string): boolean {
  return folder === undefined || isInside(root, absolutePath(root, shown));
}

export function rewrite(file: HarnessFile, title: string, after: string): Problem['repair'] {
  return { title, edits: () => [{ path: file.path, before: file.text, after }] };
}

/** Not offered where the new name is taken, nor behind a symlink, which a rename would break. */
export function rename(file: HarnessFile, title: string, name: string, after = file.text): Problem['repair'] {
  const target = file.path.replace(/[^/\\]*$/, () => name);
  if (entryAt(file.foundAt)?.isSymbolicLink() || entryAt(absolutePath(file.root, target))) return undefined;
  return { title, edits: () => renameEdits(file.path, target, file.text, after) };
}

/** A reading of something that the agent passes over. */
export function ignored(...problems: Problem[]): Reading {
  return { applies: 'never', loaded: false, line: problems[0]?.line, problems };
}

export const SWITCHED_OFF = { applies: 'switched off', loaded: false } as const;

export function forFiles(globs: readonly string[]): string {
  return `for ${globs.join(', ')}`;
}
