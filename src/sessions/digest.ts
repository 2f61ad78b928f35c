// What the index keeps of one transcript. It outlives the transcript, which agents delete after some weeks.
import type { HookRun, ReaderMemory, SessionState, TranscriptIdentity, Usage } from '../agents/formats/transcript';
import type { SessionTurn } from './session';

const LAST_TIME = Date.UTC(9999, 0);

/** How often one steering file, skill or hook was used in a transcript. */
export interface Use extends HookRun {
  readonly kind: 'steering' | 'skill' | 'hook';
  /** From the root, or from `~`. For a hook, its file. */
  readonly path?: string;
  /** Counts by day. */
  readonly days: Record<string, number>;
  blocks: number;
  /** The latest uses. The other fields of a hook's run are those of the last one. */
  recent: { readonly at: number; readonly blocked?: boolean }[];
}

/** The small part, which every query reads. */
export interface Summary extends TranscriptIdentity {
  readonly agent: string;
  readonly file: string;
  /** Its format's place in the agent's list. */
  readonly format: number;
  /** The worktree that it ran in. */
  readonly root: string;
  /** Of the transcript, when it was last read. */
  stamp: string;
  title?: string;
  model?: string;
  startedAt: number;
  lastAt: number;
  state: SessionState;
  prompts: number;
  toolCalls: number;
  usage: Usage;
  readonly files: string[];
  readonly uses: Record<string, Use>;
  /** Counts by type of record. */
  readonly unknown: Record<string, number>;
  isOwnRun?: boolean;
}

export interface Digest {
  readonly summary: Summary;
  readonly turns: SessionTurn[];
  /** Where reading goes on, and the bytes before that place, which show a file that was written anew. */
  offset: number;
  seam: string;
  readonly memory: ReaderMemory;
  readonly usageByKey: Record<string, Usage>;
}

export function emptyDigest(
  source: Pick<Summary, 'agent' | 'file' | 'format' | 'root' | keyof TranscriptIdentity>,
): Digest {
  const { agent, file, format, root, id, cwd, isSubagent, title, model, memory } = source;
  const identity = { agent, file, format, root, id, cwd, isSubagent, title, model, memory };
  const counts = { startedAt: 0, lastAt: 0, prompts: 0, toolCalls: 0, usage: {}, files: [], uses: {}, unknown: {} };
  return {
    summary: { ...identity, ...counts, stamp: '', state: 'done' },
    turns: [],
    offset: 0,
    seam: '',
    memory: { ...memory },
    usageByKey: {},
  };
}

export function totalUsage(parts: Iterable<Usage>): Usage {
  const total: { -readonly [Key in keyof Usage]: number } = {};
  for (const part of parts) {
    for (const key of ['inputTokens', 'outputTokens', 'credits', 'dollars'] as const) {
      if (part[key] !== undefined) total[key] = Math.round(((total[key] ?? 0) + part[key]) * 1e6) / 1e6;
    }
  }
  return total;
}

/** One that a date can be made of, in a year of four digits. */
export function isTime(at: unknown): at is number {
  return typeof at === 'number' && at > 0 && at < LAST_TIME;
}

export function hasContent({ prompts, toolCalls }: Summary): boolean {
  return prompts + toolCalls > 0;
}
