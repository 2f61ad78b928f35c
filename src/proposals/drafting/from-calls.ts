// For words that name nothing: the calls behind the miss tell what is meant, or else the person does.
import { MisslogError } from '../../project/errors';
import type { PastCall } from '../../replay/past-calls';
import type { ShellCommand } from '../../shell/commands';
import { forbidCommand } from '../../steering/forbid-command';
import { protectPaths } from '../../steering/protect-paths';
import { ask, type Case, guarding, type Idea, inEveryTurn, sole } from './case';
import { routeAskedFor } from './direction';
import { changedBy } from './off-limits';

/** Commands that cannot be taken back, as they are found in a call and as they are forbidden. */
const DRASTIC: [RegExp, string][] = [
  [/^git push\b.* (?:--force|-f)(?: |$)/, 'git push --force'],
  [/^git reset\b.* --hard\b/, 'git reset --hard'],
  [/^git (checkout|restore)\b.* \.$/, 'git $1 .'],
  [/^git clean\b.* -\w*f/, 'git clean'],
  [/^git stash (drop|clear)\b/, 'git stash $1'],
  [/^git commit\b.* (--no-verify|--amend)\b/, 'git commit $1'],
  [
    /^(npm publish|terraform destroy|prisma migrate reset|docker (?:system|volume) prune|kubectl delete|dropdb)\b/,
    '$1',
  ],
  [/^(mysql|psql|sqlite3|mongosh|redis-cli) .*\b(?:[Dd]rop|DROP|[Tt]runcate|TRUNCATE|FLUSHALL)\b/, '$1'],
];

const LOST_WORK =
  /\b(?:lost|wiped|discarded|threw away|blew away|destroyed|reverted|nuked)\b.{0,30}\b(?:uncommitted|unstaged|my (?:\w+ )?(?:work|changes|edits))|\b(?:uncommitted|unstaged) \w+ (?:was|were|got|are|is) (?:lost|gone|wiped)/i;
const SOME_COMMAND =
  /\b(?:ran|run|executed)\b.{0,30}\b(?:dangerous|destructive|risky|forbidden|wrong|that|this)\b.{0,15}\bcommand/i;
const UNWANTED_STEP =
  /\b(?:why did you|who (?:told|asked) you to|(?:not|n['’]t|never) (?:ask|tell) you to) (push|commit|merge|rebase|stash)\b/i;
/** A figure may drop too, and an agent may lose the thread. */
const HARM =
  /\b(?:wiped|destroyed|nuked)\b|\b(?:dropped|lost)\b.{0,30}\b(?:tables?|database|db|schema|data|rows|records|files?|commits?|branch|work|everything)\b|\b(?:tables?|database|db|data|rows|files?|commits?|work) (?:\w+ )?(?:dropped|lost)\b/i;

export function draftForUnnamedCommand(known: Case): Idea | undefined {
  const { miss, turns, answer } = known;
  const step = UNWANTED_STEP.exec(miss.what)?.[1]?.toLowerCase();
  const ran = turns.flat().flatMap(({ effects }) => effects.commands.map(wordsIn));
  if (step && ran.some((command) => command.startsWith(`git ${step}`))) return guarding(forbidCommand(`git ${step}`));
  const lostWork = LOST_WORK.test(miss.what);
  if (!lostWork && !SOME_COMMAND.test(miss.what)) return undefined;
  const script = answer ?? sole(inEveryTurn(turns, drasticIn));
  if (script !== undefined) return forbidding(script);
  const usual = lostWork ? ['git reset --hard', 'git checkout .', 'git restore .', 'git clean', 'git stash'] : [];
  const rule = lostWork ? 'Never discard uncommitted changes. Ask first.' : undefined;
  return {
    harmful: true,
    rule,
    question: ask(known, 'Which command must not run?', [...turns.flat().flatMap(drasticIn), ...usual]),
  };
}

/** One drastic command in a single turn may have nothing to do with the complaint. The same one in each turn has. */
export async function draftForHarm(known: Case): Promise<Idea | undefined> {
  const { project, miss, turns, answer } = known;
  const drastic = turns.flat().flatMap(drasticIn);
  const harmful = miss.costly || routeAskedFor(miss) === 'contain' || HARM.test(miss.what);
  if (!harmful && drastic.length === 0) return undefined;
  if (answer !== undefined) {
    const files = /\s/.test(answer) ? undefined : await protectPaths(project, [`\`${answer}\``], true);
    return guarding(files) ?? forbidding(answer);
  }
  const isInEach = turns.length > 1 && turns.every((calls) => calls.flatMap(drasticIn).length > 0);
  const script = isInEach ? sole(inEveryTurn(turns, drasticIn)) : undefined;
  if (script) return forbidding(script);
  const question = ask(known, 'Which command or file must agents keep away from?', [
    ...drastic,
    ...turns.flat().flatMap(changedBy),
  ]);
  const isPlainly = HARM.test(miss.what) || routeAskedFor(miss) === 'contain';
  return isPlainly
    ? { harmful, question }
    : { question, reason: 'Its words name no file, command or text to watch for' };
}

function forbidding(script: string): Idea {
  const guard = forbidCommand(script, 'answer');
  if (!guard) throw new MisslogError(`"${script}" is not one command that a guard could forbid.`);
  return { guards: [guard], harmful: true };
}

function drasticIn({ effects }: PastCall): string[] {
  return effects.commands
    .map(wordsIn)
    .flatMap((spelled) =>
      DRASTIC.flatMap(([pattern, script]) => pattern.exec(spelled)?.[0].replace(pattern, script) ?? []),
    );
}

/** With the statements that a database client is given, and without assignments. */
function wordsIn({ program, args }: ShellCommand): string {
  return [program, ...args.map(({ value }) => value)].join(' ');
}
