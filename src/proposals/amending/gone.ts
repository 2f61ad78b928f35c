// Steering that names a file or a script which the project no longer has.
import path from 'node:path';
import { type Mention, mentionsIn } from '../../memories/mentions';
import { PresentNames } from '../../memories/present-names';
import { askGit, splitNames } from '../../project/git';
import { escapeGlob } from '../../project/globs';
import { splitLines } from '../../project/lines';
import { planFile } from '../../project/plan';
import { counted, listed } from '../../project/wording';
import { writtenRules } from '../../rules/written-rules';
import { NEGATION } from '../../steering/qualifiers';
import { FileTree, treeOf } from '../../steering/file-tree';
import { escapeRegex } from '../../steering/forbid-text';
import { amend, amendmentName } from '../amendment';
import type { Situation } from '../situation';
import { removal } from './repeats';
import { standsAlone } from './sections';
import { changeable, isTeams, type Sign, textsOf } from './sign';

const SHOWN_NAMES = 3;
/** A pattern for names, a file that an agent is to write, or one of the past or of another repository. */
const NOT_MEANT_TO_EXIST =
  /\b(?:creat|generat|writ(?:e|ten) (?:\w+ )?to|sav(?:e|ed) (?:\w+ )?(?:to|as|in)|outputs?\b|nam(?:e|ed|ing)\b|examples?\b|e\.g\.|(?:earlier|previous(?:ly)?|old|was|were|repo(?:sitory)?)\b|if (?:\S+ ){1,3}(?:exists|present))|例|作成|生成/i;
const PLACEHOLDER = /\[|(?:^|[/._-])(?:foo|bar|my|your|x+|example|path|name|feature)(?:[/._-]|$)|yyyy/i;

export async function goneNames(situation: Situation): Promise<Sign[]> {
  const { project, items } = situation;
  const [textOf, mayChange, tree] = [textsOf(situation), await changeable(situation), await treeOf(project)];
  // A symbol may be a library's, and a user's own file may speak of any project.
  const named = items
    .filter((item) => item.kind === 'steering' && item.agents.length > 0 && isTeams(situation, item))
    .map((item) => ({ item, mentions: mentionsIn(textOf(item.path)).filter(({ kind }) => kind !== 'symbol') }));
  const all = named.flatMap(({ mentions }) => mentions);
  const isMissing = await new PresentNames(project).missingAmong(all);
  const deleted = await deletedAmong(situation, all.filter(isMissing));
  // Other managers than npm also run the programs of dependencies.
  const isProgram = (script: string) => {
    const program = /^(?:pnpm|yarn|bun) run (.+)/.exec(script)?.[1];
    return program !== undefined && tree.endingIn('package.json').some((file) => textOf(file).includes(program));
  };

  return named.flatMap(({ item, mentions }) => {
    const lines = splitLines(textOf(item.path));
    const folder = path.posix.dirname(item.path);
    const isGone = ({ kind, name, line }: Mention, said = lines[line - 1] ?? '') => {
      if (kind === 'script') return !NEGATION.test(said) && !isProgram(name);
      if (!/\/./.test(name) || NOT_MEANT_TO_EXIST.test(said)) return false;
      // One that git never had must at least start in a folder that is there.
      const [top = ''] = name.split('/');
      const isRooted = [top, path.posix.join(folder, top)].some((each) =>
        tree.endingIn(`${each}/`).includes(`${each}/`),
      );
      return deleted.endingIn(name).length > 0 || (isRooted && !name.endsWith('/') && !PLACEHOLDER.test(name));
    };
    const distinct = new Map(mentions.map((mention) => [`${mention.line} ${mention.name}`, mention]));
    const gone = [...distinct.values()].filter((mention) => isMissing(mention) && isGone(mention));
    const names = [...new Set(gone.map(({ name }) => name))];
    if (names.length === 0) return [];
    const others = names.length > SHOWN_NAMES ? [counted(names.length - SHOWN_NAMES, 'other')] : [];
    const reason = `It names ${listed([...names.slice(0, SHOWN_NAMES), ...others])}, which the project does not have.`;
    const evidence = gone.map(({ name, line }) => ({ path: item.path, line, text: name }));
    const about = { reason, evidence };

    const moves = gone.flatMap((mention) => {
      const [to, second] = mention.kind === 'file' ? tree.endingIn(path.posix.basename(mention.name)) : [];
      const isMove = to && !second && to.endsWith('/') === mention.name.endsWith('/');
      return isMove && !/(?:^|\/)(?:index|main|readme|types?|utils?)\b[^/]*\/?$/i.test(to) ? [{ ...mention, to }] : [];
    });
    const renaming = () =>
      amend({
        ...about,
        name: amendmentName('gone', `${item.id} moved`),
        title: `Update ${counted(moves.length, 'path')} in ${item.path}`,
        change: 'refine',
        route: 'guide',
        items: [item.id],
        edits: planFile(project, item.path, () =>
          moves
            .reduce(
              (all, { line, name, to }) => all.with(line - 1, all[line - 1]?.replace(wholePath(name), () => to) ?? ''),
              lines,
            )
            .join(''),
        ),
      });
    // A sentence that also names something that is there has more to say.
    const sentences = writtenRules(situation).filter((rule) => {
      if (rule.item.id !== item.id) return false;
      const own = mentions.filter(
        ({ name, line }) => rule.line <= line && line <= rule.endLine && rule.text.includes(name),
      );
      return own.length > 0 && own.every((each) => isMissing(each) && isGone(each)) && standsAlone(situation, rule);
    });
    const removing = removal(situation, sentences, {
      ...about,
      name: amendmentName('gone', item.id),
      title: `Remove ${counted(sentences.length, 'stale sentence')} from ${item.path}`,
    });
    const proposals = mayChange(item) ? [...(moves.length > 0 ? [renaming()] : []), ...removing] : [];
    return [{ item, ...about, proposals, line: gone[0]?.line }];
  });
}

/** Not as a part of a longer one: `src/a.ts` is also in `src/a.tsx` and in `web/src/a.ts`. */
function wholePath(name: string): RegExp {
  return new RegExp(`(?<![\\w-]/?)${escapeRegex(name)}(?![./]?[\\w-])`, 'g');
}

/** The files of those names that a commit has deleted or moved. */
async function deletedAmong({ project }: Situation, missing: readonly Mention[]): Promise<FileTree> {
  const specs = missing
    .filter(({ kind, name }) => kind === 'file' && name.includes('/'))
    .map(({ name }) => `:(glob)**/${escapeGlob(name).replace(/\/$/, '/**')}`);
  const args = ['log', '--stdin', '-z', '--format=', '--name-only', '--no-renames', '--diff-filter=D'];
  const names = specs.length > 0 ? await askGit(project, args, ['HEAD', '--', ...new Set(specs), ''].join('\n')) : '';
  return new FileTree(project.root, splitNames(names));
}
