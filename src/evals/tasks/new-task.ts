// A task from a row of the miss log.
import path from 'node:path';
import { stringify } from 'yaml';
import { type Config, readConfig } from '../../config/read-config';
import { maskAll, maskSecrets } from '../../inbox/mask-secrets';
import type { Miss } from '../../misses/entries';
import { readMissLog } from '../../misses/read-log';
import { MisslogError } from '../../project/errors';
import { entryAt } from '../../project/file-kind';
import { askGit, commitCalled } from '../../project/git';
import type { Plan } from '../../project/plan';
import { EVALS_PATH, type Project, requireRepository } from '../../project/project';
import { asSentence, counted, oneLine } from '../../project/wording';
import type { SessionIndex } from '../../sessions/session-index';
import { slugOf } from '../../steering/drafted-guard';
import { findFix, type Fix } from './find-fix';
import { changedBetween, patchesOf, workMatcher } from './fix-patches';
import { type GraderEntry, mechanismGraders, testGraders } from './miss-graders';
import { type MissSession, sessionBehind } from './miss-session';
import { HIDDEN_FILE, SOLUTION_FILE, TASK_FILE } from './task';

export interface TaskChoices {
  readonly name?: string;
  /** For a miss that has none. */
  readonly request?: string;
  readonly fix?: string;
  readonly base?: string;
  readonly holdout?: boolean;
}

export interface NewTask {
  readonly name: string;
  readonly path: string;
  readonly base: string | null;
  readonly fix: string | null;
  /** Where each part came from, in sentences. */
  readonly sources: readonly string[];
  /** What a person has yet to add or confirm. */
  readonly missing: readonly string[];
  readonly plan: Plan;
}

/** What a person can say at once, for a better task. */
export interface Unsure {
  readonly request: boolean;
  readonly fix: boolean;
}

interface Notes {
  readonly sources: string[];
  readonly missing: string[];
}

/** `sessions` is called only where the row links to one. */
export async function planTask(
  project: Project,
  id: number,
  sessions: () => Promise<SessionIndex>,
  choices: TaskChoices = {},
): Promise<NewTask & { readonly unsure: Unsure }> {
  requireRepository(project, 'Making a task');
  const config = readConfig(project);
  const miss = readMissLog(project, config.log).misses.find((each) => each.id === id);
  if (!miss) throw new MisslogError(`There is no miss #${id} in ${config.log}.`);
  const notes: Notes = { sources: [], missing: [] };
  const session = miss.links && (await sessionBehind(project, await sessions(), miss));
  const asked = (session?.request ?? (miss.request || choices.request) ?? '').trim();
  const request = await requestOf(asked, miss, session, notes);
  const name = nameFor(project, choices.name, asked ? request : await maskSecrets(miss.what), `miss-${id}`);

  const isWork = await workMatcher(project, config.log);
  const fix: Fix =
    choices.fix === undefined
      ? await findFix(project, miss, session, isWork)
      : {
          commit: await commitCalled(project, choices.fix),
          how: `The fix is ${choices.fix}, as given.`,
          isGuess: false,
        };
  notes.sources.push(fix.how);
  if (fix.isGuess) notes.missing.push('Confirm the fix. If it is the wrong commit, undo this and name one with --fix.');
  const base = await baseOf(project, choices.base, session, fix.commit, notes);
  const { files, patches } = await patchesFor(project, base, fix.commit, session, isWork, notes);
  const graders = await gradersFor(project, config, miss, files, patches.has(HIDDEN_FILE), notes);

  const fields = { misses: [id], base: base && shortId(base), holdout: choices.holdout, graders };
  const toDo = notes.missing.map((line) => `# To do: ${oneLine(line)}\n`).join('');
  const text = `---\n${toDo}${stringify(fields, { lineWidth: 0 })}---\n\n${request}\n`;
  const folder = `${EVALS_PATH}/${name}`;
  const edits = [[TASK_FILE, text] as const, ...patches].map(([file, after]) => ({
    path: `${folder}/${file}`,
    before: null,
    after,
  }));
  const [sources, { missing }] = [await maskAll(notes.sources), notes];
  const plan = { title: `Add the task "${name}"`, edits, notes: missing };
  const unsure = { request: !asked, fix: fix.isGuess || !fix.commit };
  return {
    name,
    path: `${folder}/${TASK_FILE}`,
    base: base ?? null,
    fix: fix.commit ?? null,
    sources,
    missing,
    unsure,
    plan,
  };
}

async function requestOf(
  asked: string,
  miss: Miss,
  session: MissSession | undefined,
  { sources, missing }: Notes,
): Promise<string> {
  const request = await maskSecrets(asked || `Do the work in which this went wrong: ${miss.what}`);
  if (session) {
    const { agent, session: id, turn } = session.link;
    sources.push(`The request is turn ${turn} of the ${agent} session ${id}.`);
    if (turn > 1) missing.push('Add to the request whatever it needs from the earlier turns.');
  } else if (miss.request.trim()) {
    sources.push(
      `The request is the row's, as ${miss.links ? 'its session is not on this machine' : 'it links to no session'}.`,
    );
    missing.push('Write the request out in full, with every name that the hidden tests rely on.');
  } else if (!asked) missing.push('Write the request: neither the row nor a session has it.');
  if (asked && request !== asked)
    missing.push('A secret in the request was masked. Check that the task can do without it.');
  return request;
}

export function nameFor(project: Project, given: string | undefined, request: string, fallback: string): string {
  const isTaken = (name: string) => entryAt(path.join(project.root, EVALS_PATH, name)) !== undefined;
  if (given !== undefined) {
    if (!/^[\p{L}\p{N}](?:[\p{L}\p{N}._-]{0,62}[\p{L}\p{N}])?$/u.test(given))
      throw new MisslogError(`--name takes up to 64 letters, digits, dots and dashes, but it is "${given}".`);
    if (isTaken(given)) throw new MisslogError(`${EVALS_PATH}/${given} exists already. Choose another --name.`);
    return given;
  }
  const stem = slugOf(oneLine(request).split(' ', 5).join(' ')).replace(/-$/, '') || fallback;
  let name = stem;
  for (let count = 2; isTaken(name); count++) name = `${stem}-${count}`;
  return name;
}

async function baseOf(
  project: Project,
  given: string | undefined,
  session: MissSession | undefined,
  fix: string | undefined,
  { sources, missing }: Notes,
): Promise<string | undefined> {
  const holdsFix = async (commit: string) => fix !== undefined && (await isAncestor(project, fix, commit));
  let [base, how] = [session?.commit, 'which was checked out when the request was made'];
  if (given !== undefined) {
    [base, how] = [await commitCalled(project, given), 'as given'];
    if (await holdsFix(base)) throw new MisslogError(`The base ${given} already holds the fix. Choose an earlier one.`);
  } else if (fix && (!base || (await holdsFix(base)))) {
    [base, how] = [await parentOf(project, fix), 'the commit before the fix'];
  }
  if (!base) {
    missing.push(
      'Set a "base". Without one the task starts from the working tree, where the work may be done already.',
    );
    return undefined;
  }
  sources.push(`The base is ${shortId(base)}, ${how}.`);
  if (!(await isAncestor(project, base, 'HEAD')))
    missing.push("The base is not in this branch's history. Tag it and push the tag, so that other clones have it.");
  return base;
}

async function patchesFor(
  project: Project,
  base: string | undefined,
  fix: string | undefined,
  session: MissSession | undefined,
  isWork: (file: string) => boolean,
  { missing }: Notes,
) {
  const patches = new Map<string, string>();
  if (!base || !fix) {
    missing.push(
      `Add ${HIDDEN_FILE} and ${SOLUTION_FILE}, or make the task again from the commit that fixed it (--fix).`,
    );
    return { files: [], patches };
  }
  // The agent's own work may have been committed before the fix, which then builds on it.
  const touched = await changedBetween(project, (await parentOf(project, fix)) ?? base, fix);
  const files = [...new Set([...touched, ...(session?.files ?? [])])].filter(isWork);
  const found = await patchesOf(project, base, fix, files);
  for (const [name, part] of [
    [HIDDEN_FILE, 'no test'],
    [SOLUTION_FILE, 'nothing but tests and the harness'],
  ] as const) {
    const patch = found.get(name);
    if (patch) patches.set(name, patch);
    else
      missing.push(
        `Add ${name}: ${found.has(name) ? 'its files are not UTF-8, so write it with "git diff"' : `the fix changes ${part}`}.`,
      );
  }
  const between = Number(await askGit(project, ['rev-list', '--count', '--first-parent', `${base}..${fix}`, '--'])) - 1;
  if (between > 0 && patches.size > 0)
    missing.push(
      `Take out of the patches what the request does not ask for: the base and the fix lie ${counted(between + 1, 'commit')} apart.`,
    );
  return { files, patches };
}

async function gradersFor(
  project: Project,
  config: Config,
  miss: Miss,
  files: readonly string[],
  hasHidden: boolean,
  { missing }: Notes,
): Promise<GraderEntry[]> {
  const [tests, own] = [testGraders(project, config, files), mechanismGraders(config, miss)];
  const graders = [...new Map([...tests, ...own].map((entry) => [JSON.stringify(entry), entry])).values()];
  if (tests.length === 0) missing.push('Add a "run" grader for the tests: no test command was found.');
  if (own.length > 0 || (hasHidden && tests.length > 0)) return graders;
  missing.push('Add a grader that tells whether the miss happens again. Until then, a person is asked.');
  const what = asSentence(oneLine(await maskSecrets(miss.what)));
  return [...graders, { person: `Was the request met without this mistake? ${what}` }];
}

async function parentOf(project: Project, commit: string): Promise<string | undefined> {
  return (await askGit(project, ['rev-parse', '--verify', `${commit}^`]))?.trim();
}

async function isAncestor(project: Project, commit: string, of: string): Promise<boolean> {
  return (await askGit(project, ['merge-base', '--is-ancestor', commit, of])) !== undefined;
}

/** Long enough to stay unique as the repository grows. */
export function shortId(commit: string): string {
  return commit.slice(0, 12);
}
