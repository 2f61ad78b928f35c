import * as vscode from 'vscode';
import { definitionPlaces, type Listed, listFlows } from '../../flows/definitions/find-flows';
import { orNothing } from '../../project/or-nothing';
import { watchPaths } from '../../project/watch-folders';
import { counted, oneLine } from '../../project/wording';
import { diagnosticOf, hover } from '../display/annotations';
import type { Messages } from '../display/messages';
import { coloured } from '../display/row-icons';
import { details, group, openAt, parent, type Row } from '../display/rows';
import { Owner } from '../workspace/owner';
import type { Repository } from '../workspace/repository';

const ICONS: Record<string, string> = { flow: 'type-hierarchy-sub', experiment: 'graph-line', workflow: 'checklist' };

/** The loops and flows that can be run. What is wrong in one's file is also a diagnostic. */
export class LoopDefinitions extends Owner {
  private readonly collection = this.own(vscode.languages.createDiagnosticCollection());
  private listed: readonly Listed[] = [];

  constructor(
    private readonly repository: Repository,
    messages: Messages,
  ) {
    super();
    const watcher = watchPaths(definitionPlaces(repository.project), () => repository.refreshSoon('state'), messages);
    this.own({ dispose: () => watcher.close() });
  }

  update(): void {
    const listed = orNothing(() => listFlows(this.repository.project)) ?? [];
    // Setting the diagnostics again would snap each one back from where the person's typing has moved it.
    if (JSON.stringify(listed) === JSON.stringify(this.listed)) return;
    this.listed = listed;
    const problems = new Map(listed.flatMap(problemsOf).map((problem) => [JSON.stringify(problem), problem]));
    this.collection.clear();
    this.collection.set(
      [...problems.values()].flatMap(({ file, line, message }): [vscode.Uri, vscode.Diagnostic[]][] =>
        file === undefined ? [] : [[this.repository.uriOf(file), [diagnosticOf({ line, message })]]],
      ),
    );
  }

  rows(): Row[] {
    const rowsOf = (areBuiltIn: boolean) =>
      this.listed.flatMap((each) =>
        (each.origin === 'built-in') === areBuiltIn ? definitionRow(this.repository, each) : [],
      );
    const [own, builtIn] = [rowsOf(false), rowsOf(true)];
    const folded = { label: 'Built in', description: String(builtIn.length), ...parent(() => builtIn) };
    return group('Loops and flows', own.length > 0 ? [...own, folded] : builtIn, this.listed.length);
  }
}

/** A built-in's problem has no file: the project lacks what it needs. */
function problemsOf({ path: own, problems }: Listed) {
  return problems.map((text) => {
    const [, file = own, line = '1', message = text] = /^([^"]+?\.json):(\d+): (.*)/.exec(text) ?? [];
    return { file, line: Number(line), message };
  });
}

function definitionRow(repository: Repository, listed: Listed): Row {
  const { name, kind, path: file, description } = listed;
  const problems = problemsOf(listed);
  const [first] = problems;
  const isBroken = first?.file !== undefined;
  const error = coloured('error', 'list.errorForeground');
  const opening = (problem: (typeof problems)[number]) =>
    problem.file === undefined ? undefined : openAt(repository, problem.file, problem.line);
  return {
    id: `${name} ${isBroken}`,
    label: oneLine(name),
    description: first
      ? isBroken
        ? counted(problems.length, 'problem')
        : oneLine(first.message.replace(`${name} `, ''))
      : oneLine(description || kind),
    tooltip: hover(name, description, details(kind, file ?? 'built in'), ...problems.map(({ message }) => message)),
    iconPath: isBroken
      ? error
      : first
        ? coloured('circle-slash', 'disabledForeground')
        : coloured(ICONS[kind] ?? 'sync'),
    command: first ? opening(first) : file === undefined ? undefined : openAt(repository, file, 1),
    contextValue: first ? undefined : 'loop',
    target: { repository, flow: name },
    collapsibleState: isBroken ? vscode.TreeItemCollapsibleState.Expanded : undefined,
    children: () =>
      (isBroken ? problems : []).map((problem) => ({
        label: oneLine(problem.message),
        iconPath: error,
        command: opening(problem),
      })),
  };
}
