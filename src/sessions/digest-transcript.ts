import { agentById } from '../agents/agents';
import type { TranscriptFormat } from '../agents/formats/transcript';
import { orNothing } from '../project/or-nothing';
import { realPath } from '../project/paths';
import type { Project } from '../project/project';
import { type Digest, emptyDigest, hasContent, type Summary, totalUsage } from './digest';
import { rootHolding } from './find-transcripts';
import { fold } from './fold';
import { IndexStore } from './index-store';
import { bytesAt, isOutOfReach, readTranscript } from './read-transcript';
import type { SessionTurn } from './session';

const OPENING_BYTES = 256 * 1024;
const SEAM_BYTES = 48;

/** One transcript to read. Plain data, so that another thread can take it. */
export interface Task extends Pick<Summary, 'agent' | 'file' | 'format' | 'stamp'> {
  readonly project: Project;
  readonly roots: readonly string[];
  readonly size: number;
  readonly changedAt: number;
  readonly isKnown: boolean;
}

/** `turns` come along only where they could not be stored. Undefined is a transcript that cannot be read yet. */
export type Digested = { readonly summary: Summary; readonly turns?: SessionTurn[] } | 'foreign' | undefined;

export async function digestTranscript(task: Task, signal?: AbortSignal): Promise<Digested> {
  const { project, agent, file, stamp, changedAt } = task;
  const format = (await agentById(agent)?.transcripts())?.formats[task.format];
  const store = new IndexStore(project);
  try {
    const stored = task.isKnown ? store.readDigest(file) : undefined;
    const digest =
      stored?.offset && seamAt(file, stored.offset) === stored.seam ? stored : format && begin(task, format);
    if (!format || !digest || digest === 'foreign') return digest === 'foreign' ? digest : undefined;

    digest.offset = await readTranscript(file, format, {
      ...digest,
      signal,
      onStep: (step) => fold(digest, step, changedAt),
    });
    // A transcript that was emptied, or caught halfway through a rewrite, must not erase what is kept of it.
    if (stored && hasContent(stored.summary) && !hasContent(digest.summary)) return undefined;
    digest.seam = seamAt(file, digest.offset);
    Object.assign(digest.summary, { stamp, usage: totalUsage(Object.values(digest.usageByKey)) });
    // A slice of a line would keep the whole line in memory.
    return structuredClone({ summary: digest.summary, turns: store.writeDigest(digest) ? undefined : digest.turns });
  } catch (error) {
    if (isOutOfReach(error)) return undefined;
    throw error;
  }
}

function begin(task: Task, format: TranscriptFormat): Digest | 'foreign' | undefined {
  const { project, roots, file } = task;
  // A file beside it that cannot be read must not hide every other session.
  const identity = orNothing(() => format.identify(file, () => openingOf(file), roots));
  if (!identity) return undefined;
  const root = rootHolding(project, roots, identity.cwd);
  return root ? emptyDigest({ ...task, ...identity, cwd: realPath(identity.cwd), root }) : 'foreign';
}

function seamAt(file: string, offset: number): string {
  return bytesAt(file, Math.max(offset - SEAM_BYTES, 0), Math.min(offset, SEAM_BYTES)).toString('base64');
}

/** As much of a transcript as tells whose it is. */
export function openingOf(file: string): string {
  return bytesAt(file, 0, OPENING_BYTES)
    .toString()
    .replace(/^\uFEFF/, '');
}
