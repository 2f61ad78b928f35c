import path from 'node:path';
import { type HistoryEvent, worktreeName } from '../history/history';
import { HistoryReader } from '../history/history-reader';
import { entryAt } from '../project/file-kind';
import { groupBy } from '../project/group-by';
import type { Project } from '../project/project';
import { stampOf } from '../project/tree';
import { readSaves, type Save } from './saves';
import { hasTurn, type Session } from './session-files';
import type { Turn } from './turn';

/** An agent that lives in the editor saves through it, soon after its tool call. */
const TOOL_SAVES_WITHIN_MS = 10_000;
/** After an interruption, a write is put down to a command only if it came this soon after the command's start. */
const COMMAND_WRITES_WITHIN_MS = 60_000;

export type Author = 'agent' | 'other' | 'doubt';

type Call = Extract<HistoryEvent, { type: 'ran' }> & { readonly time: number; readonly isOwn: boolean };

/** Who did what in this worktree since a turn began, as far as the hooks and the editor saw it. */
export class Activity {
  private readonly writers: ReadonlyMap<string, readonly Call[]>;
  private readonly ownCommands: readonly Call[];
  /** Until when another session may have changed files unseen. */
  private readonly othersBusyUntil: number = -Infinity;

  private constructor(
    private readonly project: Project,
    private readonly turn: Turn,
    private readonly calls: readonly Call[],
    private readonly saves: ReadonlyMap<string, Save>,
    /** What the guards have caught of this session's. */
    readonly caught: readonly Extract<HistoryEvent, { type: 'caught' }>[],
  ) {
    this.writers = groupBy(calls, ({ wrote = [] }) => wrote);
    this.ownCommands = calls.filter(({ isOwn, opaque }) => isOwn && opaque);
    const stops = new Map<string | undefined, number>();
    for (const { isOwn, moment, opaque, session, time } of calls.toReversed()) {
      if (isOwn || moment === 'session-start') continue;
      if (moment === 'stop') stops.set(session, time);
      if (opaque ?? (moment !== 'pre-tool' && this.ownCommands.length === 0))
        this.othersBusyUntil = Math.max(this.othersBusyUntil, stops.get(session) ?? Infinity);
    }
  }

  static async since(project: Project, by: Session, turn: Turn): Promise<Activity> {
    const events = await new HistoryReader(project, turn.historyOffset).read();
    const calls = events
      .filter((event) => event.type === 'ran')
      .filter((event) => event.worktree === worktreeName(project))
      .map((event) => {
        // Some agents give a subagent a session id of its own, which then has no turn.
        const isStray = () => event.subagent === true && !hasTurn(project, { agent: by.agent, session: event.session });
        const isOwn = event.agent === by.agent && (event.session === by.session || isStray());
        return { ...event, time: Date.parse(event.at), isOwn };
      });
    const saves = readSaves(project).filter(({ at }) => at >= turn.startedAt);
    const caught = events.filter((event) => event.type === 'caught').filter(({ session }) => session === by.session);
    return new Activity(project, turn, calls, new Map(saves.map((save) => [save.path, save])), caught);
  }

  /** A change that nobody else can have made is the agent's, since a script leaves no other trace. */
  authorOf(file: string): Author {
    const writers = this.writers.get(file) ?? [];
    const isOwnWrite = this.wasWrittenByAgent(file);
    const save = this.personsSave(file);
    const othersAt = Math.max(save?.at ?? 0, ...writers.filter(({ isOwn }) => !isOwn).map(({ time }) => time));
    const { ownCommands } = this;
    if (othersAt > 0) {
      const isAsSaved = save?.stamp === stampOf(this.project, file);
      return isOwnWrite || (!isAsSaved && ownCommands.some(({ time }) => time > othersAt)) ? 'doubt' : 'other';
    }
    if (isOwnWrite) return 'agent';

    const writtenAt = this.timeOfChange(file);
    const hadNoMeans =
      ownCommands.length === 0 &&
      this.hearsCalls &&
      !this.caught.some(({ mode, moment }) => mode === 'block' && moment === 'pre-tool');
    if (hadNoMeans || writtenAt <= this.othersBusyUntil) return 'doubt';

    const followsCommand = ownCommands.some(
      ({ time }) => writtenAt - time > -1000 && writtenAt - time < COMMAND_WRITES_WITHIN_MS,
    );
    return writtenAt < (this.turn.resumedAt ?? 0) && !followsCommand ? 'doubt' : 'agent';
  }

  /** That no call could have made a change means something only once calls are known to arrive. */
  get hearsCalls(): boolean {
    return this.turn.hearsCalls === true || this.calls.some(({ isOwn, moment }) => isOwn && moment === 'pre-tool');
  }

  wasRefused(file: string): boolean {
    return this.caught.some(
      ({ mode, moment, path: caught }) => mode === 'block' && moment === 'pre-tool' && caught === file,
    );
  }

  wasWrittenByAgent(file: string): boolean {
    return this.writers.get(file)?.some(({ isOwn }) => isOwn) ?? false;
  }

  wasWrittenByOthers(file: string): boolean {
    return this.personsSave(file) !== undefined || (this.writers.get(file)?.some(({ isOwn }) => !isOwn) ?? false);
  }

  /** Whether nothing was seen that could have changed a file, even an ignored one, from that time on. */
  isQuietSince(start: number): boolean {
    const tools = this.calls.filter(({ moment }) => moment === 'pre-tool');
    const latestCommand = tools.findLast(({ opaque }) => opaque);
    // A hook comes before its command, which is known to have ended only once the session's next hook has come.
    const hasEnded = (command: Call) =>
      this.calls
        .slice(this.calls.indexOf(command) + 1)
        .some(({ session, time }) => session === command.session && time <= start);
    const isLate = (time: number) => time > start;
    return (
      (!latestCommand || hasEnded(latestCommand)) &&
      !tools.some(({ wrote = [], time }) =>
        wrote.some(
          (file) => isLate(time) || isLate(Math.floor(entryAt(path.join(this.project.root, file))?.ctimeMs ?? 0)),
        ),
      ) &&
      ![...this.saves.values()].some(({ at }) => isLate(at))
    );
  }

  /** The person may have deleted or renamed a whole folder. */
  private personsSave(file: string): Save | undefined {
    const save = this.saves.get(file);
    if (!save) return file.includes('/') ? this.personsSave(path.posix.dirname(file)) : undefined;
    const isTools = this.writers
      .get(file)
      ?.some(({ time }) => save.at >= time && save.at - time < TOOL_SAVES_WITHIN_MS);
    return isTools ? undefined : save;
  }

  /** A deletion shows on the nearest folder that is left. */
  private timeOfChange(file: string): number {
    return (
      entryAt(path.join(this.project.root, file))?.ctimeMs ?? (file === '.' ? 0 : this.timeOfChange(path.dirname(file)))
    );
  }
}
