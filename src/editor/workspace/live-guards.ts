import { changesSince, judgeChanges } from '../../gate/judge-change';
import { isContinuing, readUnresolved, reviewUnresolved } from '../../gate/unresolved';
import { kindOf } from '../../guards/guards';
import type { Ruling } from '../../guards/rulings';
import { type Finding, identityOf } from '../../project/finding';
import type { Session } from '../../turns/session-files';
import type { Messages } from '../display/messages';
import { Owner } from './owner';
import type { Repository } from './repository';

const QUIET_MS = 500;

/** `by` is set on what an agent's turn left behind. */
export type Standing = Ruling & { readonly by?: Session };

/** Keeps the guards' findings current: what turns left unresolved, and broken conventions in uncommitted files. */
export class LiveGuards extends Owner {
  findings: readonly Standing[] = [];
  /** An agent was sent back to work, and may never say that it has finished. */
  awaitsStop = false;
  private timer: NodeJS.Timeout | undefined;
  private running: Promise<void> = Promise.resolve();

  constructor(
    private readonly repository: Repository,
    private readonly messages: Messages,
    private readonly onChange: () => void,
  ) {
    super();
    this.own({ dispose: () => clearTimeout(this.timer) });
  }

  judgeSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.running = this.running.then(() => this.judge()).catch((error: unknown) => this.messages.log(error));
    }, QUIET_MS);
  }

  private async judge(): Promise<void> {
    const { project, state } = this.repository;
    if (this.isDisposed || !state || !project.trusted || !project.gitDir) return;
    const guards = state.paused ? [] : state.rules.guards;
    const conventions = guards.filter(([, guard]) => kindOf(guard).isConvention);
    const unresolved = state.paused ? [] : await reviewUnresolved(project, guards);
    const uncommitted =
      conventions.length > 0
        ? (await judgeChanges(project, conventions, await changesSince(project, 'HEAD'))).rulings
        : [];

    const placeOf = (finding: Finding) => `${identityOf(finding)}\n${finding.line}`;
    this.findings = [
      ...new Map([...uncommitted, ...unresolved].map((finding) => [placeOf(finding), finding])).values(),
    ];
    this.awaitsStop = readUnresolved(project).some((record) => isContinuing(project, record));
    this.onChange();
  }
}
