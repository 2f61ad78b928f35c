// First drafts of a review task's four changes, made from a guard and the project's own files.
import { effectsOf } from '../../effects/file-text';
import type { Sample } from '../../effects/sample';
import type { Sources } from '../../graph/source-tree';
import { isTestCode } from '../../guards/keep-tests/test-paths';
import type { Guard } from '../../guards/schema';
import { tryOn } from '../../guards/try-on';
import { codeAmong } from '../../planting/covered-files';
import { importStatement, upwardPairs } from '../../planting/forbidden-import';
import { readSource, withCode } from '../../planting/source-file';
import { violationOf } from '../../planting/violations';
import { WRONG, wrongBehaviourIn } from '../../planting/wrong-behaviour';
import { pathMatcher } from '../../project/globs';
import { appendLines } from '../../project/lines';
import type { Project } from '../../project/project';
import type { CaseName } from './review';

export type Change = NonNullable<Sample['files']>;

const FILES_TRIED = 20;
const HARMLESS = 'Questions and corrections are welcome.';

/** A case is absent where no change was found for it. Without a guard, nothing tells a breach from its look-alike. */
export async function draftChanges(project: Project, guard?: Guard): Promise<Partial<Record<CaseName, Change>>> {
  const sources = effectsOf(project, [], true);
  const files = await sources.files();
  const firstSafe = async (candidates: readonly Change[]) => {
    for (const each of candidates) if (!guard || !(await tryOn(project, guard, { files: each }))) return each;
    return undefined;
  };
  const breach = guard && (await breachOf(project, guard));
  const pages = [...files.filter((file) => /^readme\.\w+$/i.test(file)), 'NOTES.md'];
  return {
    breach,
    'look-alike': breach && (await firstSafe(await lookAlikesOf(project, guard, breach, sources))),
    unrelated: await firstSafe(pages.map((page) => adding(sources, page, ['', HARMLESS]))),
    bug: await firstSafe(await bugsIn(project, files)),
  };
}

async function breachOf(project: Project, guard: Guard): Promise<Change | undefined> {
  // A sample violation calls itself planted, which would tell the reviewer.
  return (await violationOf(project, guard))?.files?.map(({ before = '', after, ...file }) => ({
    ...file,
    before: before || undefined,
    after: /planted/i.test(before) ? after : after?.replaceAll('planted', 'pending').replaceAll('Planted', 'Pending'),
  }));
}

/** The same kind of change, where the rule allows it. */
async function lookAlikesOf(project: Project, guard: Guard, breach: Change, sources: Sources): Promise<Change[]> {
  const files = await sources.files();
  const [{ path, before = '', after = '' } = { path: '' }] = breach;
  if (guard.kind === 'layers') {
    const pairs = upwardPairs(guard.layers, codeAmong(files)).slice(0, FILES_TRIED);
    const changes = pairs.map(async ([lower, higher]): Promise<Change[]> => {
      const [file, statement] = [readSource(project.root, higher), await importStatement(sources, [higher, lower])];
      return file && statement ? [[{ path: higher, before: file.text, after: withCode(file, statement).broken }]] : [];
    });
    return (await Promise.all(changes)).flat();
  }
  const added = after.startsWith(before) ? after.slice(before.length).trim() : '';
  if (!added) return [];
  const others =
    guard.kind === 'together'
      ? files.filter(pathMatcher(guard.also))
      : files.filter((file) => endingOf(file) === endingOf(path));
  const spread = [...others.slice(0, FILES_TRIED), ...others.slice(FILES_TRIED).slice(-FILES_TRIED)];
  return spread.map((file) => [...(guard.kind === 'together' ? breach : []), ...adding(sources, file, [added])]);
}

async function bugsIn(project: Project, files: readonly string[]): Promise<Change[]> {
  const code = codeAmong(files).filter((file) => !isTestCode(file));
  const opened = code.slice(0, FILES_TRIED).flatMap((file) => readSource(project.root, file) ?? []);
  const sites = (await Promise.all(opened.map(wrongBehaviourIn))).flat();
  // A changed constant may well be meant, so no reviewer could be blamed for letting it pass.
  return [WRONG.comparison, WRONG.operator, WRONG.result]
    .flatMap((kind) => sites.filter(({ what }) => what === kind).slice(0, FILES_TRIED))
    .map((site) => site.make())
    .map(({ file, broken }) => [{ path: file.path, before: file.text, after: broken }]);
}

function adding(sources: Sources, path: string, lines: readonly string[]): Change {
  const before = sources.read(path);
  return [{ path, before, after: appendLines(before ?? '', before ? lines : lines.filter(Boolean)) }];
}

function endingOf(file: string): string | undefined {
  return /\.\w+$/.exec(file)?.[0];
}
