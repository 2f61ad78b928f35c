// Commands that a sentence forbids, in code or in the usual words.
import type { Ban } from './bans';
import { unquoted } from './code-spans';
import { type DraftedGuard, slugOf } from './drafted-guard';
import { forbidCommand, TOOLS } from './forbid-command';
import { escapeRegex } from './forbid-text';
import type { Reading } from './reading';

const IDIOMS: [said: RegExp, script: string][] = [
  [/^force-push$|^(?:use|run|) ?(?:git )?(?:force[- ]push\w*|push (?:--force|-f))$/, 'git push --force'],
  [
    /^(?:use|commit with|) ?(?:the )?--no-verify(?: flag| option| (?:on|with|for) commits?| when committing| to (?:bypass|skip) .*)?$/,
    'git commit --no-verify',
  ],
  [
    /^skip (?:the )?(?:git |pre-commit |commit )hooks?(?: with --no-verify)?$|^skip hooks(?: with --no-verify)?$/,
    'git commit --no-verify',
  ],
  [/^push to (?:the )?(?:remote|origin|github)$/, 'git push'],
  [/^amend(?: commits| a commit)?$|^use --amend$/, 'git commit --amend'],
  [/^(?:use|run|) ?(?:reset --hard|hard resets?)$/, 'git reset --hard'],
];
const GIT_SLIP = /^git (?:push (?:--force|-f)|commit --(?:no-verify|amend)|reset --hard|clean|add (?:-A|--all|\.$))/;
const PROGRAM = new RegExp(
  `^(?:${TOOLS}|sudo|bun|bunx|make|go|uv|poetry|dotnet|mvn|gradle|flutter|composer|php|rails|supabase|wrangler|vercel|drizzle-kit|docker-compose|pkill|killall|kill|chmod|jj|brew|apt|apt-get)(?: |$)`,
);

export function readCommands({ bans, scope, parts, hasPreamble }: Reading): DraftedGuard[] {
  // A command guard holds everywhere. Only a slip of git means the same in any part of the project.
  const isForAPart = scope.length > 0 || parts.length > 0 || hasPreamble;
  return bans.flatMap((ban) => {
    const script = scriptOf(ban);
    const drafted =
      script === undefined
        ? forbidStaging(ban)
        : isForAPart && !GIT_SLIP.test(script)
          ? undefined
          : forbidCommand(script, 'rule');
    return drafted ?? [];
  });
}

function scriptOf({ verb, object }: Ban): string | undefined {
  const said = `${verb} ${object.replaceAll('`', '')}`.trim().toLowerCase();
  const idiom = IDIOMS.find(([pattern]) => pattern.test(said))?.[1];
  if (idiom !== undefined || !/^(?:run|use|)$/.test(verb)) return idiom;
  const written = object.replace(/^the (?=`)|(?<=`) commands?$/g, '');
  const script = unquoted(written);
  const isQuoted = script !== written;
  // Without quotes, only words that cannot be English tell where a command ends.
  const isPlain =
    /^sudo$|^git (?:push|commit|stash|rebase|reset|clean|add|checkout|merge|pull)(?: -\S+| \.)*$|^rm -\w+$|^(?:npm|pnpm|yarn|cargo) (?:publish|install)$|^terraform (?:apply|destroy)$/.test(
      script,
    );
  const isCommand = isQuoted ? PROGRAM.test(script) || (verb === 'run' && script.includes(' ')) : isPlain;
  // A package manager alone is the business of another reader.
  return isCommand && !/^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry)$|[<>*…$[\]]|\.\.\./.test(script) ? script : undefined;
}

/** "Never commit `.env`" leaves the file free to be edited. */
function forbidStaging({ verb, object }: Ban): DraftedGuard | undefined {
  const file =
    /^(?:the |an? |your )?`?(\.env(?:\.local|\.production)?)`?(?: files?)?(?: to (?:git|version control|the repo\w*))?$/.exec(
      object,
    )?.[1];
  if (verb !== 'commit' || !file) return undefined;
  return {
    name: `no-git-add-${slugOf(file)}`,
    title: `Forbid git add ${file}`,
    guard: {
      kind: 'command',
      program: 'git',
      args: ['add'],
      match: `[ /]${escapeRegex(file)}(?!\\S)`,
      fix: `Do not commit ${file}. Leave it ignored.`,
    },
    harmful: true,
    sample: { script: `git add -f ${file}` },
  };
}
