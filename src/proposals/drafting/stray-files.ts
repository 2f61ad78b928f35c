// Files that nobody asked for.
import path from 'node:path';
import { escapeGlob, splitGlobList } from '../../project/globs';
import type { PastCall } from '../../replay/past-calls';
import { treeOf } from '../../steering/file-tree';
import { forbidNewFiles } from '../../steering/guards-for';
import { ask, type Case, type Idea, inEveryTurn, sole } from './case';
import { isDenied } from './complaint';
import { placesIn } from './places';

const MADE =
  /\b(?:creat|le(?:ft|av)|litter|dump|scatter|dropp|generat|wr[io]te|add|ma[dk]e|put|sav|clutter)\w*|作[っ成]/i;
const UNWANTED = new RegExp(
  [
    String.raw`\b(?:stray|temp(?:orary)?|scratch|debug(?:ging)?|backup|summary|unwanted|unneeded|unnecessary|unrequested|leftover|junk|random|markdown|throw-?away|one-off)\b.{0,25}\b(?:files?|scripts?|docs?|documents?|reports?|notes?)\b`,
    String.raw`\.\w+\b.{0,30}\b(?:(?:in|into|at) the (?:repo\w* |project )?root|lying around|behind|all over|(?:nobody|no one|I never|I did ?n.t) ask|unasked)`,
    String.raw`\b(?:files?|scripts?)\b.{0,20}\b(?:root|lying around|behind|all over)\b`,
    String.raw`\.(?:bak|orig|tmp)\b|\b(?:te?mp|debug|scratch)[\w-]*\.(?:[cm]?[jt]s|py|sh|txt|log|json)\b|\b[A-Z_]*(?:SUMMARY|NOTES|REPORT|PLAN)[A-Z_]*\.md\b|(?:不要|余計|一時)な?.{0,8}ファイル`,
  ].join('|'),
  'i',
);

export async function draftForStrayFiles(known: Case): Promise<Idea | undefined> {
  const { project, miss, turns, answer } = known;
  // What should have been made is no stray.
  const [what = ''] = miss.what.split(/\b(?:instead of|rather than)\b/i);
  const start = what.search(MADE);
  if (start < 0 || isDenied(what.slice(0, start)) || !UNWANTED.test(what)) return undefined;
  const places = placesIn(await treeOf(project), /\b(?:to|in|into|under) (.*)/.exec(what)?.[1] ?? '');
  if (places.some((glob) => !glob.endsWith('**'))) return undefined;
  const rule =
    'Leave no files behind that were not asked for. Keep scratch work outside the repository, and report in the chat.';
  const fromCalls = turns.length > 1 ? sole(inEveryTurn(turns, atRoot)) : undefined;
  const globs = answer
    ? splitGlobList(answer)
    : (globsIn(what, places[0]?.slice(0, -2)) ?? (fromCalls ? [fromCalls] : []));
  if (globs.length > 0) {
    const guard = forbidNewFiles(globs);
    return { rule, guards: [{ ...guard, guard: { ...guard.guard, fix: rule } }] };
  }
  const made = turns.flat().flatMap(created);
  const options = [
    ...turns.flat().flatMap(atRoot),
    ...made.map(escapeGlob),
    '*.md',
    '*.{js,ts,py,sh}',
    '**/*.{bak,orig,tmp,log}',
  ];
  return {
    rule,
    question: ask(known, 'Which new files do not belong? A glob without a slash means the root.', options),
  };
}

/** The kinds of file that the words name. A next summary will have another name, so Markdown goes by its ending. */
function globsIn(what: string, folder = ''): string[] | undefined {
  const isInRoot = /\broot\b|top[- ]level/i.test(what);
  const named = (what.match(/(?<![\w/.*-])[\w*/-]*\.[a-z]{1,5}\b(?!\.\w)/gi) ?? []).flatMap((name) => {
    const ending = path.posix.extname(`a${name}`);
    if (/^\.(?:bak|orig|tmp)$/.test(ending)) return [`**/*${ending}`];
    if (name.includes('/')) return [name];
    if (ending === '.md' && folder === '') return ['*.md'];
    return /^[.*]/.test(name) ? (isInRoot ? [`*${ending}`] : []) : [folder + name];
  });
  const globs = [...new Set([...named, ...(isInRoot && /markdown/i.test(what) ? ['*.md'] : [])])];
  return globs.length > 0 ? globs : undefined;
}

function created({ effects }: PastCall): string[] {
  return effects.changes
    .filter(({ kind, path: file }) => kind === 'create' && !file.startsWith('../'))
    .map((change) => change.path);
}

function atRoot(call: PastCall): string[] {
  return created(call).flatMap((file) => (/^[^/]+\.\w+$/.test(file) ? [`*${path.posix.extname(file)}`] : []));
}
