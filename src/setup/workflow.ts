// What the generated GitHub Actions workflows share.
import { stringify } from 'yaml';
import { lineEndOf } from '../project/lines';
import { type Plan, planFile } from '../project/plan';
import { type Project, requireRepository } from '../project/project';
import { oneLine } from '../project/wording';
import { folderAt } from './detect-checks';
import { execOf, isModernYarn, manifestOf, packageManagerOf } from './toolchains';

export const ACTIONS = {
  checkout: 'actions/checkout@v6',
  node: 'actions/setup-node@v6',
  upload: 'actions/upload-artifact@v6',
  download: 'actions/download-artifact@v7',
  restore: 'actions/cache/restore@v5',
  save: 'actions/cache/save@v5',
};

const NODE_VERSION = '22';
const PACKAGE_VARIABLE = 'MISSLOG_PACKAGE';

export interface Preparation {
  /** They check out, without leaving a token for the project's code to find, and install. */
  readonly steps: readonly object[];
  /** How a later step starts the command. */
  readonly misslog: string;
  /** What the person still has to do. */
  readonly notes: readonly string[];
}

export function preparation(project: Project, checkout: object = {}): Preparation {
  const root = folderAt(project.root);
  const [manifest, manager = 'npm'] = [manifestOf(root), packageManagerOf(root)];
  const versionFile = ['.nvmrc', '.node-version'].find((name) => root.has(name));
  const install = {
    pnpm: 'corepack enable\npnpm install --frozen-lockfile',
    yarn: `corepack enable\nyarn install ${isModernYarn(root) ? '--immutable' : '--frozen-lockfile'}`,
  }[manager];
  const steps = [
    { uses: ACTIONS.checkout, with: { 'persist-credentials': false, ...checkout } },
    { uses: ACTIONS.node, with: versionFile ? { 'node-version-file': versionFile } : { 'node-version': NODE_VERSION } },
    ...(manifest
      ? [
          {
            name: 'Install the dependencies',
            run: install ?? (root.has('package-lock.json') ? 'npm ci' : 'npm install'),
          },
        ]
      : []),
  ];
  if ('misslog' in { ...manifest?.dependencies, ...manifest?.devDependencies }) {
    return { steps, misslog: `${execOf(manager)} misslog`, notes: [] };
  }
  // A bare name would install whatever a registry has under it.
  const advice = `Set the repository variable ${PACKAGE_VARIABLE} to the path or address of a Misslog tarball`;
  const installMisslog = {
    name: 'Install Misslog',
    env: { [PACKAGE_VARIABLE]: `\${{ vars.${PACKAGE_VARIABLE} }}` },
    run: `npm install --global "\${${PACKAGE_VARIABLE}:?${advice}}"`,
  };
  return { steps: [...steps, installMisslog], misslog: 'misslog', notes: [`${advice}, as "npm pack" makes it.`] };
}

/** `file` is the name in .github/workflows. Only a job that asks for a permission has it. */
export function planWorkflow(
  project: Project,
  file: string,
  {
    name,
    on,
    ...rest
  }: { readonly name: string; readonly on: object; readonly jobs: object; readonly concurrency?: object },
  notes: readonly string[],
): Plan {
  requireRepository(project, 'A workflow');
  const yaml = stringify({ name, on, permissions: {}, ...rest }, { lineWidth: 0, aliasDuplicateObjects: false });
  const text =
    ['Written by Misslog. It is yours to edit.', ...notes].map((line) => `# ${oneLine(line)}\n`).join('') + yaml;
  const edits = planFile(project, `.github/workflows/${file}`, (old) => text.replaceAll('\n', lineEndOf(old ?? '')));
  return { title: `Write the workflow "${name}"`, edits, notes: [...notes] };
}
