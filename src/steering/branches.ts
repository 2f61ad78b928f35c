import { listed } from '../project/wording';
import type { Ban } from './bans';
import type { Clauses } from './clauses';
import { unquoted } from './code-spans';
import { type DraftedGuard, slugOf } from './drafted-guard';
import { FORCE_FLAGS } from './forbid-command';

type Action = 'commit' | 'push' | 'force-push';

const USUAL = /^(?:main|master|develop|development|dev|trunk|staging|production|prod|release)$/;
const ACTIONS: Readonly<Record<string, Action | undefined>> = {
  commit: 'commit',
  work: 'commit',
  push: 'push',
  'force-push': 'force-push',
};

/** Forbids committing on these branches and pushing to them, or only one of the actions. */
export function keepOffBranches(branches: readonly string[], only?: Action): DraftedGuard {
  const doing = only ?? 'commit or push';
  const shape = only
    ? { args: [only.replace('force-', '')], ...(only === 'force-push' && { flags: FORCE_FLAGS }) }
    : { match: '(?:^| )git (?:-\\S+ (?:[^-]\\S* )?)*(?:commit|push)(?!\\S)' };
  const instead = only === 'force-push' ? 'Add a new commit.' : 'Use a branch of your own.';
  return {
    name: `${only ? `no-${only}-to` : 'keep-off'}-${slugOf(branches.join(' '))}`,
    title: `Forbid a ${doing} to ${listed(branches, 'or')}`,
    guard: {
      kind: 'command',
      program: 'git',
      ...shape,
      branches: [...branches],
      fix: `Do not ${doing} to ${listed(branches, 'or')}. ${instead}`,
    },
    harmful: only === 'force-push',
    sample: { script: `git ${(only ?? 'commit').replace('force-push', 'push --force')}`, branch: branches[0] },
  };
}

/** "Run `git push` to main" and "edit main" say "push to main" and "commit to main". */
function inWords({ verb, object }: Ban): Pick<Ban, 'verb' | 'object'> {
  if (verb === 'edit' && /^(?:(?:on |the )*`?(?:main|master)`?(?: branch)?)$/.test(object))
    return { verb: 'commit', object: `on ${object.replace(/^on /, '')}` };
  const [, action, force, rest] = /^`?git (push|commit)( --force| -f)?`? ((?:to|on) .*)/.exec(object) ?? [];
  return action && rest && /^(?:run|use|)$/.test(verb)
    ? { verb: force ? 'force-push' : action, object: rest }
    : { verb, object };
}

export function readBranches({ bans, others }: Clauses): DraftedGuard[] {
  const byAction = new Map<Action, string[]>();
  const asksForABranch = others.some((clause) =>
    /^(?:always )?(?:work|commit) (?:on|in) .*branch(?:es)?$/i.test(clause),
  );
  for (const ban of bans) {
    const { verb, object } = asksForABranch && ban.verb === '' ? { ...ban, verb: 'commit' } : inWords(ban);
    const action = ACTIONS[verb];
    if (!action) continue;
    const [, preposition, written = '', noun] =
      /^(?:(?:changes|code|commits|anything) )?((?:to|on|onto|into|in) )?(?:the )?(\S+)( branch(?:es)?)?$/i.exec(
        object,
      ) ?? [];
    const names = (written.startsWith('`') ? unquoted(written) : unquoted(written).toLowerCase())
      .replace(/^origin\//, '')
      .split('/');
    const isBranch = names.every((name) => USUAL.test(name)) || (noun !== undefined && /^`[\w.-]+`$/.test(written));
    if (isBranch && (preposition || action !== 'commit' || byAction.has(action)))
      byAction.set(action, [...(byAction.get(action) ?? []), ...names]);
  }
  const [committed, pushed] = [byAction.get('commit'), byAction.get('push')];
  if (committed && committed.join() === pushed?.join()) return [keepOffBranches(committed)];
  return [...byAction].map(([action, branches]) => keepOffBranches(branches, action));
}
