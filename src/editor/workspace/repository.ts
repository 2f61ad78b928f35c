import path from 'node:path';
import * as vscode from 'vscode';
import { canBeAllowed, type Catch } from '../../gate/allowances';
import type { Item } from '../../harness/item';
import { scanHarness } from '../../harness/scan';
import { HistoryReader } from '../../history/history-reader';
import { readInbox } from '../../inbox/inbox';
import type { SuggestionGroup } from '../../inbox/suggestion';
import type { Memories } from '../../overview/memories';
import { type Overview, readOverview } from '../../overview/overview';
import { messageOf, MisslogError } from '../../project/errors';
import { groupBy } from '../../project/group-by';
import { absolutePath, displayPath, isInside, realPath } from '../../project/paths';
import type { Project } from '../../project/project';
import { recover } from '../../project/recover';
import type { Review } from '../../review/review-harness';
import { givenUpAt, mayReadSessions, withTurns } from '../../sessions/read-sessions';
import type { SessionWithTurns } from '../../sessions/session';
import type { Host } from '../../setup/runtime';
import { equipClone, hasLauncher } from '../../setup/set-up';
import { DAY_MS } from '../../turns/session-files';
import type { Messages } from '../display/messages';
import { LiveMemories } from '../memories/live-memories';
import { LiveProposals, type Proposals } from '../proposals/live-proposals';
import { LiveSessions } from '../sessions/live-sessions';
import { ConfigSaves } from './config-saves';
import { LiveChecks } from './live-checks';
import { LiveGuards } from './live-guards';
import { LiveReview } from './live-review';
import { Owner } from './owner';
import { PersonSaves } from './person-saves';
import { Watchers } from './watchers';

/** Longer than the 50 ms in which chokidar drops a file's further events, so that the read comes after them. */
const SETTLE_MS = 100;

/** What is read apart from the rest, and so can fail alone. */
const PARTS = {
  guards: 'The guards could not be judged',
  inbox: 'The inbox could not be read',
  memories: 'The memories could not be read',
  proposals: 'The proposals could not be made',
  sessions: 'The sessions could not be read',
};

export type Part = keyof typeof PARTS;

export interface State extends Overview {
  readonly failures: ReadonlyMap<Part, string>;
  readonly proposals: Proposals;
  /** Undefined until they have been read. */
  readonly memories: Memories | undefined;
  /** Undefined until a person asks for one. */
  readonly review: Review | undefined;
  readonly isSetUp: boolean;
  readonly sessions: readonly SessionWithTurns[];
  /** By session. */
  readonly catches: ReadonlyMap<string, readonly Catch[]>;
  readonly inbox: readonly SuggestionGroup[];
}

/** One open project: what was last read of it, kept current. */
export class Repository extends Owner {
  state: State | undefined;
  /** Why the project could not be read, while that lasts. */
  failure: string | undefined;
  readonly checks: LiveChecks;
  readonly guards: LiveGuards;
  readonly sessions: LiveSessions;
  readonly proposals: LiveProposals;
  readonly memories: LiveMemories;
  readonly review: LiveReview;
  private readonly history: HistoryReader;
  private scanned: Promise<readonly Item[]> | undefined;
  private reading: Promise<void> = Promise.resolve();
  private queued: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private expiry: NodeJS.Timeout | undefined;
  private readonly failures = new Map<Part, string>();
  private readonly realFolder: string;
  private isEquipped = false;

  constructor(
    readonly project: Project,
    readonly folder: vscode.Uri,
    private readonly host: Host,
    private readonly messages: Messages,
    private readonly events: { readonly onChange: () => void; readonly onGitCreated: () => void },
  ) {
    super();
    this.realFolder = realPath(folder.fsPath);
    this.history = new HistoryReader(project);
    this.checks = this.own(new LiveChecks(this, messages, events.onChange));
    this.guards = this.own(new LiveGuards(this, events.onChange));
    this.sessions = this.own(new LiveSessions(this, messages, host.dist));
    const publish = () => this.publish();
    this.proposals = this.own(new LiveProposals(this, publish));
    this.memories = this.own(new LiveMemories(this, messages, publish));
    this.review = this.own(new LiveReview(messages, publish));
    this.own(new PersonSaves(this, messages));
    this.own(new ConfigSaves(this, messages));
    this.own(new Watchers(this, messages, events.onGitCreated));
    this.own({
      dispose: () => [this.timer, this.expiry].map(clearTimeout),
    });
    this.refreshSoon('harness');
  }

  get name(): string {
    return path.basename(this.project.root);
  }

  /** Through the path by which the folder was opened, or a folder behind a symlink would get each file twice. */
  uriOf(shown: string): vscode.Uri {
    const [file, opened] = [absolutePath(this.project.root, shown), this.realFolder];
    return vscode.Uri.file(isInside(opened, file) ? path.join(this.folder.fsPath, path.relative(opened, file)) : file);
  }

  pathOf({ fsPath }: vscode.Uri): string {
    return displayPath(this.project.root, path.join(realPath(path.dirname(fsPath)), path.basename(fsPath)));
  }

  holds(uri: vscode.Uri): boolean {
    return uri.scheme === 'file' && isInside(this.project.root, realPath(uri.fsPath));
  }

  /** The state as the disk has it now. */
  async current(): Promise<State> {
    await this.refresh();
    if (this.failure ?? !this.state) throw new MisslogError(this.failure ?? 'The project was closed.');
    return this.state;
  }

  /** A change to the log, the config or the history needs no new scan of the agents' files. */
  refreshSoon(changed: 'harness' | 'state'): void {
    if (changed === 'harness') this.scanned = undefined;
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      void this.refresh();
    }, SETTLE_MS);
  }

  /** Refreshes coalesce into one that runs and one that waits. */
  refresh(changed?: 'harness'): Promise<void> {
    if (changed) this.scanned = undefined;
    this.queued ??= this.reading.then(() => {
      this.queued = undefined;
      return (this.reading = this.read());
    });
    return this.queued;
  }

  /** Undefined where the work fails. The part's view then says why, until it next succeeds. */
  async attempt<Result>(part: Part, work: () => Promise<Result>, signal?: AbortSignal): Promise<Result | undefined> {
    try {
      const result = await work();
      if (this.failures.delete(part)) this.publish();
      return result;
    } catch (error) {
      if (signal?.aborted) return undefined;
      this.messages.log(error);
      this.failures.set(part, `${PARTS[part]}: ${messageOf(error)}`);
      this.publish();
      return undefined;
    }
  }

  private publish(): void {
    this.state &&= { ...this.state, ...this.background };
    this.events.onChange();
  }

  private get background(): Pick<State, 'failures' | 'proposals' | 'memories' | 'review'> {
    const { failures, proposals, memories, review } = this;
    return { failures, proposals: proposals.latest, memories: memories.latest, review: review.latest };
  }

  private async read(): Promise<void> {
    if (this.isDisposed) return;
    try {
      const { project } = this;
      await recover(project);
      this.sessions.follow(mayReadSessions(project));
      const { index } = this.sessions;
      const scan = (this.scanned ??= scanHarness(project));
      const overview = await readOverview(project, scan, this.history, index);
      const [isSetUp, sessions, { events, log }] = [hasLauncher(project), withTurns(index), overview];
      const sources = { project, logPath: log.path, sessions, events, misses: log.misses };
      const inbox = (await this.attempt('inbox', () => readInbox(sources))) ?? [];
      const catches = groupBy(events.filter(canBeAllowed), ({ session }) => (session ? [session] : []));
      this.state = { ...overview, isSetUp, sessions, catches, inbox, ...this.background };
      this.failure = undefined;
      this.proposals.follow(overview, scan);
      this.memories.follow(scan);
      this.review.follow(overview, () => this.refresh('harness').then(() => this.state ?? overview));
      this.guards.judgeSoon();
      if (index.damaged.size > 0) this.sessions.updateSoon();
      this.refreshOnExpiry(this.state);
      if (isSetUp && this.project.trusted && !this.isEquipped) {
        this.isEquipped = true;
        this.events.onChange();
        await equipClone(this.project, this.host).catch((error: unknown) => this.messages.fail(error));
      }
    } catch (error) {
      [this.scanned, this.failure] = [undefined, messageOf(error)];
      this.messages.log(error);
    }
    this.events.onChange();
  }

  /** Nothing on disk changes when a pause runs out, or when a session has been silent for too long. */
  private refreshOnExpiry({ paused, sessions }: State): void {
    clearTimeout(this.expiry);
    const pauseEnd = paused?.until ? Date.parse(paused.until) : Infinity;
    const next = sessions.reduce((soonest, session) => Math.min(soonest, givenUpAt(session)), pauseEnd);
    if (next < Infinity && !this.isDisposed)
      this.expiry = setTimeout(() => this.refreshSoon('state'), Math.min(next - Date.now(), DAY_MS));
  }
}
