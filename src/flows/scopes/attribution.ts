// A learned line says where it came from in a comment of its own, so that every clone can tell and can take it back.
import { askGit } from '../../project/git';
import { dayOf } from '../../project/dates';
import type { Project } from '../../project/project';
import { counted, oneLine } from '../../project/wording';

const NAMED_RUNS = 8;
const MARK = /<!-- (learned-\w+): approved by (.+?) on (\d{4}-\d\d-\d\d)(?:, from the runs? ([\w., -]+?))? -->/;

export interface Attribution {
  /** What `undo` takes. */
  readonly name: string;
  readonly by: string;
  readonly on: string;
  readonly runs: readonly string[];
}

/** The comment for a change that this person approves today. Of many runs, it names the latest. */
export async function markFor(project: Project, name: string, runs: readonly string[]): Promise<string> {
  const known = [await askGit(project, ['config', 'user.name']), process.env.USER, process.env.USERNAME].find((each) =>
    each?.trim(),
  );
  // Nothing in a name may end the comment, or read as an import.
  const by = oneLine((known ?? '').replace(/[<>@`#]|-{2,}|\p{Cc}/gu, ' '), 60) || 'an unnamed person';
  const from =
    runs.length > 0 ? `, from the run${runs.length > 1 ? 's' : ''} ${runs.slice(-NAMED_RUNS).join(', ')}` : '';
  return `<!-- ${name}: approved by ${by} on ${dayOf()}${from} -->`;
}

export function attributionIn(line: string): Attribution | undefined {
  const [, name, by = '', on = '', runs] = MARK.exec(line) ?? [];
  return name === undefined ? undefined : { name, by, on, runs: runs?.split(', ') ?? [] };
}

export function describeAttribution({ name, by, on, runs }: Attribution): string {
  const from = runs.length > 0 ? `, from ${counted(runs.length, 'run')}: ${runs.join(', ')}` : '';
  return `${name}, approved by ${by} on ${on}${from}`;
}
