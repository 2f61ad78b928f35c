import { quoteForSh } from '../../shell/quote';
import { slugOf } from '../../steering/drafted-guard';
import type { Case, Idea } from './case';
import { isDenied } from './complaint';

const COMMITTED =
  /\b(?:commit(?:ted|ting|s)|checked in|staged) (?:(?:the|an?|my|our|its|whole) )*`?(\.env[\w.]*\w|\.env|node_modules|dist|\.DS_Store|__pycache__|\.venv|\*?\.(?:log|db|pem|pyc))(?![\w-])/i;

/** `git add -A` names no file, so only git's own list can tell what was added. */
export function draftForCommittedFile({ miss }: Case): Idea | undefined {
  const match = COMMITTED.exec(miss.what);
  const name = match?.[1]?.replace(/^\.(?=log|db|pem|pyc)/, '*.');
  if (!match || !name || isDenied(miss.what.slice(0, match.index))) return undefined;
  const patterns = [`:(glob)**/${name}`, `:(glob)**/${name}/**`].map(quoteForSh).join(' ');
  const fix = `Keep ${name} out of git: run \`git rm -r --cached\` on it, and add it to .gitignore.`;
  return {
    rule: `Never commit ${name}.`,
    check: {
      name: `untracked-${slugOf(name)}`,
      check: { run: `! git ls-files -- ${patterns} | grep .`, on: ['stop', 'ci'], fix },
    },
  };
}
