import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Enforceable } from '../../proposals/enforceable';
import { feedbackStamp } from '../../proposals/feedback/stamp';
import type { MaybeProven } from '../../proposals/proof';
import { draftsFolder } from '../../proposals/revisions';
import type { Situation } from '../../proposals/situation';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import { withReplayProgress } from './replay-progress';

/** The views are drawn first, and the readings that follow one write share one drafting. */
const SETTLE_MS = 150;

/** An agent at work changes its transcript every second, and a proof need not follow that closely. */
const REPROVE_MS = 15_000;

/** Each refresh of a view can cost a click, so a quick proof is waited for. */
const UNPROVEN_AFTER_MS = 1000;

export interface Proposals {
  readonly due: readonly MaybeProven[];
  readonly onOffer: readonly MaybeProven[];
  readonly enforceable: readonly Enforceable[];
}

/** Drafts and proves in the background, and only when something that bears on a proposal has changed. */
export class LiveProposals extends Owner {
  latest: Proposals = { due: [], onOffer: [], enforceable: [] };
  /** The names of the proposals whose drafts are open for editing, by file. */
  readonly editing = new Map<string, string>();
  private inputs: readonly unknown[] = [];
  private sessions = '';
  private timer: NodeJS.Timeout | undefined;
  private control = new AbortController();
  private work: Promise<void> = Promise.resolve();

  constructor(
    private readonly repository: Repository,
    private readonly onChange: () => void,
  ) {
    super();
    this.own({ dispose: () => this.stop() });
    this.own(
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        const proposal = this.editing.get(uri.fsPath);
        if (!proposal) return;
        this.inputs = [];
        void vscode.commands.executeCommand('misslog.openProposal', { repository, proposal });
      }),
    );
  }

  /** `scan` is another object whenever the agents' files have changed. */
  follow(situation: Situation, scan: object): void {
    const { project, config, log, events, agents, index } = situation;
    const decisions = events.filter(({ type }) => ['approved', 'rejected', 'revised', 'promoted'].includes(type));
    const drafts = statSync(draftsFolder(project), { throwIfNoEntry: false })?.mtimeMs;
    const rest = [
      log.misses,
      log.problems,
      [...config.guards],
      [...config.checks],
      config.steeringBudget,
      agents,
      drafts,
      feedbackStamp(project),
    ];
    const inputs = [scan, index, this.repository.sessions.status, decisions.length, JSON.stringify(rest)];
    const sessions = index.summaries.map(({ stamp }) => stamp).join();
    if (inputs.some((input, position) => input !== this.inputs[position])) this.start(situation);
    else if (sessions !== this.sessions)
      this.timer ??= setTimeout(() => this.start(this.repository.state ?? situation), REPROVE_MS);
    [this.inputs, this.sessions] = [inputs, sessions];
  }

  /** Resolves once nothing more will be written to the replay's cache. */
  stop(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.control.abort();
    return this.work;
  }

  private start(situation: Situation): void {
    const earlier = this.stop();
    const { signal } = (this.control = new AbortController());
    this.work = Promise.all([earlier, delay(SETTLE_MS)]).then(async () => {
      if (!signal.aborted && !this.isDisposed)
        await this.repository.attempt('proposals', () => this.update(situation, signal), signal);
    });
  }

  private async update(situation: Situation, signal: AbortSignal): Promise<void> {
    const publish = (proposals: Proposals) => {
      signal.throwIfAborted();
      const isNews = shownOf(proposals) !== shownOf(this.latest);
      this.latest = proposals;
      if (isNews) this.onChange();
    };
    const { allProposals, sortOut } = await import('../../proposals/proposals');
    const { enforceableRules } = await import('../../proposals/enforceable');
    const { prove } = await import('../../proposals/proof');
    const [drafts, enforceable] = [await allProposals(situation, signal), await enforceableRules(situation)];
    const known = new Map([...this.latest.due, ...this.latest.onOffer].map(({ id, proof }) => [id, proof]));
    const shown = drafts.map((draft) => ({ ...draft, proof: known.get(draft.id) }));
    const unproven = { ...sortOut(situation, shown), enforceable };
    // Half of the sessions would give half of the count.
    const isReading = this.repository.sessions.status === 'reading';
    const timer = setTimeout(() => signal.aborted || publish(unproven), isReading ? 0 : UNPROVEN_AFTER_MS);
    if (isReading) return;
    const proven = await withReplayProgress(signal, (options) => prove(situation, drafts, options))
      .catch((error: unknown) => {
        publish(unproven);
        throw error;
      })
      .finally(() => clearTimeout(timer));
    publish({ ...sortOut(situation, proven), enforceable });
  }
}

function shownOf({ due, onOffer }: Proposals): string {
  return JSON.stringify(
    [due, onOffer].map((list) =>
      list.map(({ id, title, times, question, notes, loaded, proof }) => [
        id,
        title,
        times,
        question,
        notes,
        loaded,
        proof,
      ]),
    ),
  );
}
