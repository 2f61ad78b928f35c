import * as vscode from 'vscode';
import { describePause } from '../../config/pause';
import { sourcesOf } from '../../guards/rulings';
import { counted, listed } from '../../project/wording';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';
import { visible } from './plain-text';

interface Status {
  readonly text: string;
  readonly tooltip: string;
  readonly command?: string;
}

/** Most urgent first. Across several projects, the first that holds for any of them is shown. */
const STATUSES: ((repository: Repository) => Status | false | undefined)[] = [
  ({ project }) =>
    !project.trusted && {
      text: '$(lock) Misslog',
      tooltip: 'This folder is not trusted, so Misslog only reads it.',
      command: 'workbench.trust.manage',
    },
  ({ failure }) => failure !== undefined && { text: '$(error) Misslog', tooltip: failure, command: 'misslog.refresh' },
  ({ state }) =>
    state?.paused && {
      text: '$(debug-pause) Misslog: paused',
      tooltip: `Guards and checks are ${describePause(state.paused)}.`,
    },
  ({ checks }) => checks.isRunning && { text: '$(sync~spin) Misslog', tooltip: 'Checks are running.' },
  ({ state }) =>
    state &&
    !state.isSetUp &&
    state.rules.checks.size === 0 && {
      text: '$(shield) Set Up Misslog',
      tooltip: 'Nothing is enforced here yet.',
      command: 'misslog.setUp',
    },
  ({ state }) => {
    const flaw = state?.config.problems.find(({ severity }) => severity === 'error');
    return flaw && { text: '$(error) Misslog: config', tooltip: flaw.message, command: 'misslog.openConfig' };
  },
  ({ state }) => {
    const waiting = state?.rules.waiting ?? [];
    const tooltip = [...waiting.map((change) => change.summary), 'Click to review and accept.'].join('\n');
    return (
      waiting.length > 0 && {
        text: `$(bell-dot) Misslog: ${waiting.length} to accept`,
        tooltip,
        command: 'misslog.accept',
      }
    );
  },
  (repository) => {
    const failing = [
      ...checksThat(repository, 'failed'),
      ...sourcesOf(repository.guards.findings.filter(({ mode }) => mode === 'block')),
    ];
    return (
      failing.length > 0 && {
        text: `$(error) Misslog: ${failing.length} failing`,
        tooltip: `Failing: ${listed(failing)}.`,
      }
    );
  },
  (repository) => {
    const unfinished = checksThat(repository, 'unfinished');
    return (
      unfinished.length > 0 && {
        text: `$(warning) Misslog: ${unfinished.length} unfinished`,
        tooltip: `No verdict from ${listed(unfinished)}.`,
      }
    );
  },
  ({ state }) => {
    const unhooked = state?.problems.find(({ remedy }) => remedy === 'set-up' || remedy === 'doctor');
    return unhooked && { text: '$(warning) Misslog: hooks', tooltip: unhooked.message, command: 'misslog.doctor' };
  },
  (repository) => {
    const passed = checksThat(repository, 'passed').length;
    return passed > 0 && { text: '$(pass) Misslog', tooltip: `${counted(passed, 'check')} passed when last run.` };
  },
  ({ state }) => state && { text: '$(shield) Misslog', tooltip: 'No check has run yet.' },
];

export class StatusItem extends Owner {
  readonly item = this.own(vscode.window.createStatusBarItem('misslog.status', vscode.StatusBarAlignment.Left));

  constructor(private readonly workspace: Workspace) {
    super();
    this.item.name = 'Misslog';
    this.own(workspace.onDidChange(() => this.update()));
  }

  private update(): void {
    const { repositories } = this.workspace;
    // A folder that was never set up must not hide the state of one that was.
    const inUse = repositories.filter(({ state }) => state?.config.exists !== false);
    const [first] = STATUSES.flatMap((statusOf) =>
      (inUse.length > 0 ? inUse : repositories).flatMap((repository) => {
        const status = statusOf(repository);
        return status ? [{ ...status, repository }] : [];
      }),
    );
    if (!first) {
      this.item.hide();
      return;
    }
    const { text, tooltip, command = 'misslog.showMenu', repository } = first;
    this.item.text = text;
    this.item.tooltip = visible(repositories.length > 1 ? `${repository.name}: ${tooltip}` : tooltip);
    this.item.command = { title: 'Misslog', command, arguments: command.startsWith('misslog') ? [{ repository }] : [] };
    this.item.show();
  }
}

function checksThat({ state }: Repository, status: string): string[] {
  return [...(state?.results ?? [])]
    .filter(([, result]) => result.status === status && !result.accepted)
    .map(([id]) => id);
}
