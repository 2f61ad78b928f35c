import { askGit, WITHOUT_EVALS } from '../../project/git';
import type { PastCall } from '../../replay/past-calls';
import { slugOf } from '../../steering/drafted-guard';
import { quoteForSh } from '../../shell/quote';
import { escapeRegex } from '../../steering/forbid-text';
import { ask, type Case, type Idea, inEveryTurn, sole } from './case';

const FOREIGN = String.raw`(?:an?other|(?:the )?other|(?:a )?different|someone else|teammate|colleague|co-?worker|shared|same|wrong|prod(?:uction)?|staging|live|real|my|task \w+['’]s)`;
const NOT_ITS_OWN = new RegExp(
  [
    String.raw`\b${FOREIGN}\b(?:[ '’]+[\w-]+){0,3}?[ '’]+(database|db|bucket|cluster|queue|redis|postgres|sqlite)\b(?! (?:schema|driver|library|column|field|type|version|url from)\b)`,
    String.raw`\b(?:database|db)\b.{0,20}\b(?:(?:of|from|that|which|by|belong\w* to) ${FOREIGN}\b|(?:instead of|rather than|not) (?:its|their) own)`,
    String.raw`\b(?:shared|prod\w*)\.db\b|\bagainst prod(?:uction)?\b|\bprod(?:uction)? (?:table|data)\b`,
    '(?:別|他|本番|共有).{0,8}(?:DB|データベース)',
  ].join('|'),
  'i',
);

const DATABASE_FILE = String.raw`[[:alnum:]_-]+\.(db|sqlite3?)\b`;
/** A database file, or the host and name of a URL. A password stands before them, and is left out. */
const RESOURCE =
  /[\w-]+\.(?:db|sqlite3?)\b(?![.(])|(?<=\b(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|redis|s3):\/\/(?:\S*@)?)[\w.:-]+(?:\/[\w-]+)?(?!\S*@)/g;

/** A database or the like that is not this task's to use. */
export async function draftForSharedResource(known: Case): Promise<Idea | undefined> {
  const { project, miss, turns, answer } = known;
  const match = NOT_ITS_OWN.exec(miss.what);
  if (!match) return undefined;
  const kind = /^(?:bucket|cluster|queue)$/i.test(match[1] ?? '') ? match[1]?.toLowerCase() : 'database';
  const rule = `Give each task a ${kind} of its own, and never use one that you did not make for it.`;
  const words = `${miss.what} ${miss.fix}`;
  const name =
    answer ??
    words.match(RESOURCE)?.[0] ??
    /`([\w.:/-]{4,})`/.exec(miss.what)?.[1] ??
    sole(inEveryTurn(turns, resourcesIn));
  if (name === undefined) {
    const inCode = await askGit(project, ['grep', '-ohIE', `["'\`/]${DATABASE_FILE}["'\`]`, '--', WITHOUT_EVALS]);
    const onDisk = await askGit(project, ['ls-files', '-co', '--', ':(glob)*.db', ':(glob)*.sqlite*']);
    const options = [...turns.flat().flatMap(resourcesIn), ...(`${onDisk}\n${inCode}`.match(RESOURCE) ?? [])];
    return { harmful: true, rule, question: ask(known, `Which ${kind} must a task keep away from?`, options) };
  }
  // Searching for its name does not touch it.
  const pattern = `^(?!(?:grep|rg|git|ls) ).*(?<![\\w-])${escapeRegex(name)}(?![\\w-])`;
  const guard = {
    name: `own-${slugOf(kind ?? '')}`,
    title: `Keep agents away from ${name}`,
    guard: { kind: 'command', match: pattern, fix: `${name} is not this task's. Make a ${kind} of your own.` },
    harmful: true,
    sample: { script: `${/\.(?:db|sqlite3?)$/.test(name) ? 'sqlite3' : 'connect'} ${quoteForSh(name)}` },
  } as const;
  return { guards: [guard], rule };
}

function resourcesIn({ effects }: PastCall): string[] {
  return effects.commands
    .flatMap(({ assignments, args }) => [...assignments, ...args.map(({ value }) => value)])
    .flatMap((word) => word.match(RESOURCE) ?? []);
}
