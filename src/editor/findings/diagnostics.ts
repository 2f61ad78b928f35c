import * as vscode from 'vscode';
import { findingsOf } from '../../checks/run-check';
import { isFile } from '../../project/file-kind';
import { describeFinding, type Finding } from '../../project/finding';
import type { Problem } from '../../project/problem';
import { CONFIG_PATH } from '../../project/project';
import type { Session } from '../../turns/session-files';
import { diagnosticOf } from '../display/annotations';
import { Owner } from '../workspace/owner';
import type { Repository, State } from '../workspace/repository';
import type { Workspace } from '../workspace/workspace';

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
    const { path, line, message, severity } = problem;
    return { repository, problem, uri: repository.uriOf(path), diagnostic: diagnosticOf({ line, message, severity }) };
  });
  const ofFinding = (finding: Finding, isError: boolean, by?: Session): Shown => {
    // A finding with no place of its own, or in a file that is gone, stands at its check or guard.
    const file = finding.path !== null && isFile(repository.uriOf(finding.path).fsPath) ? finding.path : undefined;
    const line = file
      ? (finding.line ?? 1)
      : config.lineOf([results.has(finding.source) ? 'checks' : 'guards', finding.source]);
    const diagnostic = diagnosticOf({
      line,
      column: file ? finding.column : 1,
      message: `${file ? finding.message : describeFinding(finding)}\n${finding.fix}`,
      severity: isError ? 'error' : 'warning',
      item: finding.source,
      code: finding.code,
    });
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
