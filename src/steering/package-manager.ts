import { listed } from '../project/wording';

import type { DraftedGuard } from './drafted-guard';
import { treeOf } from './file-tree';
import type { Reading } from './reading';

/** The manager that writes each one. */
export const LOCK_FILES: Readonly<Record<string, string>> = {
  'package-lock.json': 'npm',
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'uv.lock': 'uv',
  'poetry.lock': 'poetry',
  'Pipfile.lock': 'pipenv',
  'Cargo.lock': 'cargo',
  'go.sum': 'go',
  'Gemfile.lock': 'bundle',
  'composer.lock': 'composer',
};

export const MANAGER_FAMILIES = [
  ['npm', 'pnpm', 'yarn', 'bun'],
  ['pip', 'uv', 'poetry', 'pipenv'],
];
const MANAGER = `(?:${MANAGER_FAMILIES.flat().join('|')})`;
const MANAGERS = new RegExp(`\\b${MANAGER}\\b`, 'g');
const PURPOSE =
  '(?: (?:exclusively|only|always|everywhere|workspaces?|commands|for everything|for python|monorepo|in this (?:repo|project)|as (?:the|your|our|its) (?:\\w+ )?package manager|(?:for|to) (?:(?:all|python|node|js|and|managing|manage|installing|install|running|package|packages|dependency|dependencies|deps|management|operations|installs|installation|scripts|commands|environments?|tasks),? ?)+))*';
const CHOICE = new RegExp(
  `^(?:(?:(?:always|only|please|we|you|must|this (?:project|repo|repository|monorepo)) )*uses? (?:only )?|(?:the )?package manager(?: is|:) |(?=\\w+ only$|\\w+ is the (?:only )?package manager$))(${MANAGER})(?: is the (?:only )?package manager)?${PURPOSE}(?:,? (?:instead of|rather than|over|not) .*)?$`,
);

/** The manager that a sentence chooses: "use pnpm, not npm". */
export function managerChosenBy(clauses: readonly string[]): string | undefined {
  const plain = clauses.map((clause) => clause.replaceAll('`', '').toLowerCase());
  return plain
    .map(
      (clause, index) =>
        CHOICE.exec(
          /^package manager$/.test(plain[index - 1] ?? '') ? `use ${clause.replace(/^use /, '')}` : clause,
        )?.[1],
    )
    .find(Boolean);
}

function rivalsOf(name: string): string[] {
  return MANAGER_FAMILIES.find((family) => family.includes(name))?.filter((other) => other !== name) ?? [];
}

/** Forbids installing with its rivals. Asking them a question, or installing a global tool, stays allowed. */
export function usePackageManager(name: string, rivals = rivalsOf(name)): DraftedGuard | undefined {
  if (rivals.length === 0) return undefined;
  return {
    ...forbidManagers(rivals, `Use ${name}, not ${listed(rivals, 'or')}.`),
    name: `use-${name}`,
    title: `Use ${name}`,
  };
}

function forbidManagers(names: readonly string[], fix: string): DraftedGuard {
  const programs = names.map((name) => (name === 'pip' ? '(?:python[\\d.]* -m )?pip3?' : name)).join('|');
  const bareYarn = names.includes('yarn') ? '|yarn$' : '';
  const match = `^(?:\\w+=\\S* )*(?:(?:${programs})(?: -\\S+(?: [^-]\\S*)?)* (?:install|i|ci|add|remove|uninstall|update|upgrade|sync)(?!\\S|.* (?:-g|--global|uv|poetry)(?!\\S))${bareYarn})`;
  return {
    name: `no-${names.join('-')}`,
    title: `Forbid installing with ${listed(names, 'or')}`,
    guard: { kind: 'command', match, fix },
    harmful: false,
    sample: { script: `${names[0]} install` },
  };
}

export async function readPackageManager({
  project,
  meant,
  bans,
  others,
  parts,
  scope,
}: Reading): Promise<DraftedGuard[]> {
  const chosen = managerChosenBy(others);
  const banned = bans
    .filter(({ verb }) => /^(?:use|run|)$/.test(verb))
    .flatMap(({ object }) => new RegExp(`^\`?(${MANAGER})\`?(?: commands)?$`).exec(object.toLowerCase())?.[1] ?? []);
  if (!chosen && banned.length === 0) return [];
  const tree = await treeOf(project);
  const locked = Object.entries(LOCK_FILES).flatMap(([file, manager]) =>
    tree.endingIn(file).map((path) => ({ manager, path })),
  );
  const isForAPart = scope.length > 0 || parts.length > 0;
  const refused: string[] =
    meant
      .toLowerCase()
      .split(/\b(?:not|never|no|instead of|rather than|over)\b|n't/)
      .slice(1)
      .join(' ')
      .match(MANAGERS) ?? [];
  // A command guard holds everywhere, so a manager that another part of the project uses stays allowed.
  const isUsedElsewhere = (name: string) =>
    locked.some(
      ({ manager, path }) => manager === name && (isForAPart || (path.includes('/') && !refused.includes(name))),
    );
  // One that is named without being refused may have a job of its own.
  const named = new Set(/\bexclusively\b/i.test(meant) ? [] : meant.toLowerCase().match(MANAGERS));
  const rivals = (chosen ? rivalsOf(chosen) : banned).filter(
    (name) => !isUsedElsewhere(name) && (!named.has(name) || refused.includes(name) || banned.includes(name)),
  );
  if (rivals.length === 0 || (isForAPart && !locked.some(({ manager }) => manager === chosen))) return [];
  return [
    (chosen ? usePackageManager(chosen, rivals) : undefined) ??
      forbidManagers(rivals, `Do not use ${listed(rivals, 'or')}.`),
  ];
}
