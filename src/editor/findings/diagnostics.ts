import * as vscode from 'vscode';
import { findingsOf } from '../../checks/run-check';
import { isFile } from '../../project/file-kind';
import { describeFinding, type Finding } from '../../project/finding';
import type { Problem } from '../../project/problem';
import { CONFIG_PATH } from '../../project/project';
import type { Session } from '../../turns/session-files';
import { Owner } from '../workspace/owner';
import type { Repository, State } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';

const SEVERITIES = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  info: vscode.DiagnosticSeverity.Information,
};

/** A diagnostic, with what it was made from. */
export interface Shown {
  readonly repository: Repository;
  readonly uri: vscode.Uri;
  readonly diagnostic: vscode.Diagnostic;
  readonly problem?: Problem;
  readonly finding?: Finding;
  /** The session whose turn left a guard's finding behind. */
  readonly by?: Session;
}

export class Diagnostics extends Owner {
  private readonly collection = this.own(vscode.languages.createDiagnosticCollection('misslog'));
  private shown: Shown[] = [];
  private fingerprint = '';

  constructor(private readonly workspace: Workspace) {
    super();
    this.own(workspace.onDidChange(() => this.update()));
  }

  /** The editor hands a code action copies of diagnostics, moved along with any typing, so they are known by their words. */
  find(uri: vscode.Uri, { message, source, range }: vscode.Diagnostic): Shown | undefined {
    const distance = ({ diagnostic }: Shown) => Math.abs(diagnostic.range.start.line - range.start.line);
    return this.shown
      .filter(({ diagnostic }) => diagnostic.message === message && diagnostic.source === source)
      .filter((each) => each.uri.toString() === uri.toString())
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  private update(): void {
    const all = this.workspace.repositories.flatMap((repository) =>
      repository.state ? diagnose(repository, repository.state) : [],
    );
    // Every project lists the user's own files.
    const byKey = new Map(
      all.map((each) => [
        [
          each.uri,
          each.diagnostic.range.start.line,
          each.diagnostic.range.start.character,
          each.diagnostic.message,
        ].join(),
        each,
      ]),
    );
    this.shown = [...byKey.values()];
    // Setting them again would snap each one back from where the person's typing has moved it.
    const fingerprint = [...byKey.keys()].join('\n');
    if (fingerprint === this.fingerprint) return;
    this.fingerprint = fingerprint;
    this.collection.clear();
    this.collection.set(this.shown.map(({ uri, diagnostic }) => [uri, [diagnostic]]));
  }
}

function diagnose(repository: Repository, { problems, results, config }: State): Shown[] {
  const ofProblems = problems.map((problem) => {
    const diagnostic = new vscode.Diagnostic(restOfLine(problem.line), problem.message, SEVERITIES[problem.severity]);
    return {
      repository,
      problem,
      uri: repository.uriOf(problem.path),
      diagnostic: Object.assign(diagnostic, { source: 'Misslog' }),
    };
  });
  const ofFinding = (finding: Finding, isError: boolean, by?: Session): Shown => {
    // A finding with no place of its own, or in a file that is gone, stands at its check or guard.
    const file = finding.path !== null && isFile(repository.uriOf(finding.path).fsPath) ? finding.path : undefined;
    const line = file
      ? (finding.line ?? 1)
      : config.lineOf([results.has(finding.source) ? 'checks' : 'guards', finding.source]);
    const message = `${file ? finding.message : describeFinding(finding)}\n${finding.fix}`;
    const diagnostic = new vscode.Diagnostic(
      restOfLine(line, file ? finding.column : 1),
      message,
      isError ? SEVERITIES.error : SEVERITIES.warning,
    );
    Object.assign(diagnostic, { source: `Misslog: ${finding.source}`, code: finding.code });
    return { repository, finding, by, uri: repository.uriOf(file ?? CONFIG_PATH), diagnostic };
  };
  const ofChecks = [...results]
    .filter(([, { accepted }]) => !accepted)
    .flatMap(([id, result]) =>
      findingsOf(id, result).map((finding) => ofFinding(finding, result.findings.includes(finding))),
    );
  const ofGuards = repository.guards.findings.map((finding) =>
    ofFinding(finding, finding.mode === 'block', finding.by),
  );
  return [...ofProblems, ...ofChecks, ...ofGuards];
}

/** The editor cuts a range off at the line's end. */
export function restOfLine(line: number, column = 1): vscode.Range {
  return new vscode.Range(line - 1, Math.max(column - 1, 0), line - 1, 10_000);
}
