import type { Action } from './hook-dialect';
import type { Fields } from './payload';

export type SessionState = 'working' | 'waiting' | 'done';

export interface Usage {
  /** All that the model read, cached or not. */
  readonly inputTokens?: number;
  readonly outputTokens?: number;
  readonly credits?: number;
  readonly dollars?: number;
}

/** One thing that happened in a session, in Misslog's terms. `at` is in milliseconds. */
export type Step = { readonly at?: number } & (
  | /** Only what the person typed. */ { readonly type: 'prompt'; readonly text: string }
  | { readonly type: 'reply'; readonly text: string }
  /** `summary` is the command or the path. `reads` is a file that it opens, which may be a skill or steering. */
  | {
      readonly type: 'call';
      readonly id?: string;
      readonly tool: string;
      readonly summary: string;
      readonly action?: Action;
      readonly reads?: string;
    }
  /** `original` is the text that the call's file had before, and null where there was no such file. */
  | {
      readonly type: 'result';
      readonly id?: string;
      readonly text: string;
      readonly failed?: boolean;
      readonly original?: string | null;
    }
  /** Where the calls that follow start. */
  | { readonly type: 'place'; readonly cwd?: string; readonly branch?: string }
  | { readonly type: 'interrupt' }
  /** The person turned a call down, with these words or none. A hook's refusal is a `hook` step. */
  | { readonly type: 'rejection'; readonly id?: string; readonly text: string }
  /** By absolute path where the transcript gives one, otherwise by name. */
  | { readonly type: 'loaded'; readonly kind: 'steering' | 'skill'; readonly path?: string; readonly name?: string }
  | ({ readonly type: 'hook' } & HookRun)
  /** A later step with the same key replaces the earlier one, which serves repeated lines and running totals alike. */
  | ({ readonly type: 'usage'; readonly key: string; readonly model?: string } & Usage)
  /** Where the format says so. Otherwise a prompt or a call means working, and a reply done. */
  | { readonly type: 'state'; readonly state: SessionState }
  /** A record of a type that the reader has never heard of. One that it knows and has no use for gives no step. */
  | { readonly type: 'unknown'; readonly record: string }
);

/** Each agent names a hook in its own way, and records only some of the rest. */
export interface HookRun {
  /** As it is spelled in the hook file. */
  readonly event?: string;
  /** The absolute path of the hook file. */
  readonly file?: string;
  readonly name?: string;
  readonly command?: string;
  readonly blocked?: boolean;
  readonly input?: string;
  readonly output?: string;
  readonly ms?: number;
}

/** A folder of transcripts. Paths are relative to it, with forward slashes. */
export interface TranscriptFolder {
  readonly folder: string;
  /** Whether a subfolder may hold transcripts of these projects. The others are neither listed nor watched. */
  enters(subfolder: string): boolean;
  holds(file: string): boolean;
}

export interface TranscriptIdentity {
  /** The agent's own id of the session, which its hooks get too. A subagent's transcript gives its parent's. */
  readonly id: string;
  readonly cwd: string;
  readonly isSubagent?: boolean;
  readonly title?: string;
  readonly model?: string;
  /** What the reader has to know before the first line, such as that the file opens with a copy of another. */
  readonly memory?: ReaderMemory;
}

/** What a reader keeps between lines. It is stored as JSON, so that reading can go on where it stopped. */
export type ReaderMemory = Record<string, unknown>;

interface Located {
  /** The kinds of item whose every use it shows. For the rest, screens say "not recorded" and never 0. */
  readonly records: readonly ('steering' | 'skill' | 'hook')[];
  /** `roots` are the clone's worktrees, by their real paths. */
  folders(roots: readonly string[], home: string): TranscriptFolder[];
  /** From the path, a file beside it, or its first 256 KB. Undefined where that cannot be told yet. */
  identify(file: string, opening: () => string, roots: readonly string[]): TranscriptIdentity | undefined;
}

/** JSON lines that are only ever appended to. */
export interface AppendedFormat extends Located {
  /** From its bytes alone, whether indexing can do without a line. Parsing is most of its time. */
  isDispensable?(line: Buffer): boolean;
  read(record: Fields, memory: ReaderMemory): Step[];
}

/** A file that has to be read whole whenever it changes. */
export interface RewrittenFormat extends Located {
  readWhole(text: string): Step[];
}

export type TranscriptFormat = AppendedFormat | RewrittenFormat;

export interface Transcripts {
  readonly formats: readonly TranscriptFormat[];
}
