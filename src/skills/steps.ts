// Words a session's deeds as the numbered steps of a skill.
import path from 'node:path';
import { maskSecrets } from '../inbox/mask-secrets';
import { groupBy } from '../project/group-by';
import { isInside, relativePath } from '../project/paths';
import { counted, listed } from '../project/wording';
import { type Deed, type FileDeed, isOnFile } from './deed';
import { portable, portableCommand } from './portable';
import { asCode, asCodeBlock, asProse } from './prose';
import { intentOf } from './requests';

const NAMED_FILES = 4;
const MAX_SCRIPT_LINES = 30;
const HOLDS_SECRETS = /(?:^|[/.])env\b|secret|credential|\.(?:pem|key|npmrc|netrc)$/i;

/** `headings` has the gist of each request that opens a new part of the work, by its turn. */
export async function stepLines(
  deeds: readonly Deed[],
  headings: readonly (string | undefined)[],
  root: string,
): Promise<string[]> {
  const partOf = ({ turn = 0 }: Deed) => String(headings.slice(0, turn + 1).findLastIndex(Boolean));
  const parts = groupBy(deeds, partOf);
  const lines: string[] = [];
  let number = 0;
  for (const [turn, own] of parts) {
    const heading = parts.size > 1 ? headings[Number(turn)] : undefined;
    if (heading) lines.push(...(lines.length > 0 ? [''] : []), `### ${asProse(heading)}`, '');
    for (const alike of runsOfAlike(own)) {
      const [first = '', ...rest] = await describe(alike, root);
      const mark = `${++number}. `;
      lines.push(mark + first, ...rest.map((line) => line && ' '.repeat(mark.length) + line));
    }
  }
  return lines;
}

type Alike = [Deed, ...Deed[]];

/** The same thing done to several files of one folder is one step. */
function runsOfAlike(deeds: readonly Deed[]): Alike[] {
  const runs: Alike[] = [];
  const kindOf = (deed: Deed) => isOnFile(deed) && `${deed.kind} ${path.dirname(deed.path)}`;
  for (const deed of deeds) {
    const run = runs.at(-1);
    if (
      run &&
      kindOf(deed) &&
      kindOf(deed) === kindOf(run[0]) &&
      ![run[0], deed].some(({ announced = '' }) => intentOf(announced))
    )
      run.push(deed);
    else runs.push([deed]);
  }
  return runs;
}

async function describe(alike: Alike, root: string): Promise<string[]> {
  const [deed] = alike;
  const intent = intentOf(portable(await maskSecrets(deed.announced ?? ''), root));
  const lead = (verb: string) => (intent ? `${asProse(intent)}:` : verb.charAt(0).toUpperCase() + verb.slice(1));
  if (deed.kind === 'tool') return [`${lead('call')} the tool ${asCode(deed.name)}.`];
  if (isOnFile(deed)) return [`${lead(deed.kind)} ${await describeFiles(deed, alike.filter(isOnFile), root)}.`];

  const script = portableCommand(await maskSecrets(deed.script), root, isInside(root, deed.cwd) ? deed.cwd : root);
  const where = deed.cwd === root ? '' : ` in ${asCode(portable(deed.cwd, root))}`;
  if (!/[\r\n]/.test(script) && script.length <= 120) return [`${lead('run')} ${asCode(script)}${where}.`];
  const all = script.split('\n');
  const more = all.length > MAX_SCRIPT_LINES ? [`# … and ${counted(all.length - MAX_SCRIPT_LINES, 'more line')}`] : [];
  return [
    `${intent ? asProse(intent) : 'Run this'}${where}:`,
    '',
    ...asCodeBlock([...all.slice(0, MAX_SCRIPT_LINES), ...more].join('\n')),
    '',
  ];
}

async function describeFiles({ added = [] }: FileDeed, all: readonly FileDeed[], root: string): Promise<string> {
  const names = all.map((each) => relativePath(root, each.path));
  const more = names.length > NAMED_FILES ? [`${names.length - NAMED_FILES} more beside them`] : [];
  const files = listed([...names.slice(0, NAMED_FILES).map(asCode), ...more]);
  // An edit of one line is best shown. The files themselves are the example for anything longer.
  const [line, another] = added;
  if (!line || another || names.length > 1 || HOLDS_SECRETS.test(names.join())) return files;
  return `${files}, with a line such as ${asCode(portable(await maskSecrets(line), root))}`;
}
