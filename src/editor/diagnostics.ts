import * as vscode from 'vscode';
import { findingsOf } from '../checks/run-check';
import type { Finding } from '../project/finding';
import type { Problem } from '../project/problem';
import { CONFIG_PATH } from '../project/project';
import { Owner } from './owner';
import type { Repository, State } from './repository';
import type { Workspace } from './workspace';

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
  const ofFindings = [...results].flatMap(([id, result]) =>
    findingsOf(id, result).map((finding) => {
      // A finding with no place of its own stands at its check.
      const line = finding.path === null ? config.lineOf(['checks', id]) : (finding.line ?? 1);
      const severity = result.findings.includes(finding) ? SEVERITIES.error : SEVERITIES.warning;
      const diagnostic = new vscode.Diagnostic(
        restOfLine(line, finding.column),
        `${finding.message}\n${finding.fix}`,
        severity,
      );
      Object.assign(diagnostic, { source: `Misslog: ${id}`, code: finding.code });
      return { repository, finding, uri: repository.uriOf(finding.path ?? CONFIG_PATH), diagnostic };
    }),
  );
  return [...ofProblems, ...ofFindings];
}

/** The editor cuts a range off at the line's end. */
function restOfLine(line: number, column = 1): vscode.Range {
  return new vscode.Range(line - 1, Math.max(column - 1, 0), line - 1, 10_000);
}
