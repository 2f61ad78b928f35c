import { askGit } from '../../project/git';
import { splitGlobList } from '../../project/globs';
import type { PastCall } from '../../replay/past-calls';
import { keepOffBranches } from '../../steering/branches';
import { ask, type Case, type Idea, inEveryTurn, sole } from './case';
import { isDenied } from './complaint';

const NAMED =
  /\b(?:commit|push|work|merg|land)\w*\b[^.;]{0,30}?\b(?:to|on|onto|into) (?:the )?`?(main|master|develop|trunk|production)`?(?![\w./-]*\w| (?:file|module|function|thread|page|menu|data|server))|(main|master|develop)(?:ブランチ)?[にへ]直接/i;
const UNNAMED =
  /\bwrong branch\b|\b(?:without|forgot|did ?n.t|did not|never)\b.{0,25}\b(?:creat|mak|switch|check)\w*.{0,20}\bbranch\b|違うブランチ/i;

/** A commit on a branch that takes none. */
export async function draftForBranch(known: Case): Promise<Idea | undefined> {
  const { project, miss, turns, answer } = known;
  const match = NAMED.exec(miss.what);
  const named = match && !isDenied(miss.what.slice(0, match.index)) ? (match[1] ?? match[2]) : undefined;
  if (!named && !UNNAMED.test(miss.what)) return undefined;
  const rule = 'Check which branch you are on before you commit, and give each task a branch of its own.';
  // A task's own branch is the wrong one for another task only.
  const lasting = inEveryTurn(turns, committedOn).filter((branch) => /^(?:main|master|develop|trunk)$/.test(branch));
  const branch = named ?? answer ?? sole(lasting);
  if (branch) return { guards: [keepOffBranches(splitGlobList(branch))], rule };
  const branches = await askGit(project, ['branch', '--format=%(refname:short)']);
  const options = [...turns.flat().flatMap(committedOn), ...(branches?.split('\n').filter(Boolean) ?? [])];
  return { rule, question: ask(known, 'Which branch takes no commits from agents?', options) };
}

function committedOn({ effects }: PastCall): string[] {
  const commits = effects.commands.some(
    ({ program, args }) => program === 'git' && args.some(({ value }) => value === 'commit'),
  );
  const branch = commits ? effects.branch?.() : undefined;
  return branch ? [branch] : [];
}
