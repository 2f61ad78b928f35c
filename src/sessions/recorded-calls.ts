// A session's calls in full, read from its transcripts again: the index keeps only a line for each.
import { agentById } from '../agents/agents';
import type { Action } from '../agents/formats/hook-dialect';
import type { Step } from '../agents/formats/transcript';
import { isTime, type Summary } from './digest';
import { isPersons, KEPT } from './fold';
import type { Parts } from './read-sessions';
import { isOutOfReach, readTranscript } from './read-transcript';
import type { SessionTurn } from './session';
import type { SessionIndex } from './session-index';

export interface RecordedCall {
  readonly at: number;
  /** Its transcript keeps no times, so `at` is when that was last written. */
  readonly isUndated?: boolean;
  readonly tool: string;
  readonly summary: string;
  /** Absent where the transcript does not say what the call would do. */
  readonly action?: Action;
  readonly reads?: string;
  readonly cwd: string;
  /** The last word of the transcript on the branch. */
  readonly branch?: { readonly name: string | undefined; readonly at: number };
  /** A hook refuses a call, and a person rejects it. */
  outcome?: 'failed' | 'refused' | 'rejected';
  /** The text that its file had before, where the agent kept it. Null where there was no such file. */
  original?: string | null;
}

export interface RecordedTurn {
  readonly at: number;
  readonly calls: RecordedCall[];
  isInterrupted?: boolean;
}

export interface RecordedSession {
  /** Numbered as in the index. A subagent's calls are in the turn that started them. */
  readonly turns: RecordedTurn[];
  /** Calls of which nothing is left, as the agent has deleted their transcript. */
  readonly lost: number;
}

/** Without `wantsOriginals`, a call may lack its `original`, which is the dearest part to read. */
export async function recordedCalls(
  index: SessionIndex,
  parts: Parts,
  signal?: AbortSignal,
  wantsOriginals = true,
): Promise<RecordedSession> {
  const turns: RecordedTurn[] = [];
  const strays: RecordedCall[] = [];
  let lost = 0;
  for (const part of parts) {
    const reader = new CallReader(part);
    const isRead = await reader.read(signal, wantsOriginals);
    const own = isRead ? reader.turns : index.turnsOf(part).map((turn) => keptOf(turn, part));
    if (!isRead) lost += own.reduce((left, { calls }) => left - calls.length, part.toolCalls);
    for (const turn of own) turns.push(turn);
    for (const call of reader.beforePrompts) strays.push(call);
  }
  if (strays.length === 0) return { turns, lost };
  if (turns.length === 0) turns.push({ at: parts[0].startedAt, calls: [] });
  for (const call of strays) (turns.findLast(({ at }) => at <= call.at) ?? turns[0])?.calls.push(call);
  for (const { calls } of turns) calls.sort((a, b) => a.at - b.at);
  return { turns, lost };
}

/** Whether this is a hook's refusal of the call that fails next. */
export function refusesCall(step: Step): boolean {
  return step.type === 'hook' && step.blocked === true && !/^(?:post|after)|stop/i.test(step.event ?? '');
}

class CallReader {
  readonly turns: RecordedTurn[] = [];
  /** All of a subagent's are. */
  readonly beforePrompts: RecordedCall[] = [];
  private readonly byId = new Map<string | undefined, RecordedCall>();
  /** Their results may hold the file's earlier text. All other output is passed over unparsed. */
  private readonly openWrites = new Set<RecordedCall>();
  private at: number | undefined;
  private cwd: string;
  private branch: RecordedCall['branch'];
  private isBlocked = false;

  constructor(private readonly part: Summary) {
    this.cwd = part.cwd;
  }

  /** False where the transcript is gone or locked. */
  async read(signal: AbortSignal | undefined, wantsOriginals: boolean): Promise<boolean> {
    const { agent, file, memory } = this.part;
    const format = (await agentById(agent)?.transcripts())?.formats[this.part.format];
    if (!format) return false;
    const [wantsAll, onStep] = [() => wantsOriginals && this.openWrites.size > 0, (step: Step) => this.add(step)];
    try {
      await readTranscript(file, format, {
        offset: 0,
        memory: structuredClone({ ...memory }),
        signal,
        wantsAll,
        onStep,
      });
      return true;
    } catch (error) {
      if (isOutOfReach(error)) return false;
      throw error;
    }
  }

  private add(step: Step): void {
    if (isTime(step.at)) this.at = step.at;
    const [at, isUndated] = [this.at ?? this.part.startedAt, this.at === undefined];
    switch (step.type) {
      case 'prompt':
        this.openWrites.clear();
        if (!this.part.isSubagent && isPersons(step)) this.turns.push({ at, calls: [] });
        break;
      case 'place':
        this.cwd = step.cwd ?? this.cwd;
        if (step.branch) this.branch = { name: step.branch, at };
        break;
      case 'call': {
        const { id, tool, summary, action, reads } = step;
        const { cwd, branch } = this;
        const call = {
          at,
          isUndated,
          tool,
          summary,
          action,
          reads,
          cwd,
          branch,
          outcome: undefined,
          original: undefined,
        };
        (this.turns.at(-1)?.calls ?? this.beforePrompts).push(call);
        this.byId.set(id, call).set(undefined, call);
        if (action && action.kind !== 'harmless' && action.kind !== 'shell') this.openWrites.add(call);
        this.isBlocked = false;
        break;
      }
      case 'hook':
        this.isBlocked ||= refusesCall(step);
        break;
      case 'result':
      case 'rejection':
        this.end(step);
        break;
      case 'interrupt':
        Object.assign(this.turns.at(-1) ?? {}, { isInterrupted: true });
        break;
      default:
    }
  }

  private end(step: Extract<Step, { type: 'result' | 'rejection' }>): void {
    const call = this.byId.get(step.id);
    if (!call) return;
    this.openWrites.delete(call);
    if (step.type === 'rejection') call.outcome = 'rejected';
    else if (!step.failed) call.original = step.original;
    else [call.outcome, this.isBlocked] = [call.outcome ?? (this.isBlocked ? 'refused' : 'failed'), false];
  }
}

/** What the index has of a turn: the commands that it kept whole, and the names of the files that were written. */
function keptOf(
  { at, calls, writes, rejections, interruption }: SessionTurn,
  { agent, root, cwd }: Summary,
): RecordedTurn {
  const shellTool = agentById(agent)?.shellTool;
  const kept = calls.map(({ id, tool, summary, failed }): RecordedCall => {
    const own = writes.filter((write) => (id === undefined ? summary.endsWith(write.path) : write.id === id));
    const isRejected = rejections.some(({ call }) => call === summary);
    const call = {
      at: own[0]?.at ?? at,
      tool,
      summary,
      cwd,
      outcome: isRejected ? 'rejected' : failed ? 'failed' : undefined,
    } as const;
    if (tool === shellTool && summary.length < KEPT.summary)
      return { ...call, action: { kind: 'shell', script: summary } };
    const actions = own.map(({ path }): Action => ({ kind: 'write', path: `${root}/${path}` }));
    return actions.length > 0 ? { ...call, action: { kind: 'several', actions } } : call;
  });
  return { at, calls: kept, isInterrupted: interruption !== undefined };
}
