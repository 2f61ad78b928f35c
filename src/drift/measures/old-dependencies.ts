import path from 'node:path';
import * as z from 'zod/mini';
import { isFile } from '../../project/file-kind';
import { parseJsonc } from '../../project/jsonc';
import type { Project } from '../../project/project';
import { remembered } from '../../project/remembered';
import { folderAt } from '../../setup/detect-checks';
import { isModernYarn, manifestOf, packageManagerOf } from '../../setup/toolchains';
import { type Found, type Measured, type Measuring, NotMeasured } from '../measure';
import { foldersUpFrom, pathFrom, reportOf, runTool } from './run-tool';

const SECTIONS = ['dependencies', 'devDependencies', 'optionalDependencies'];
/** Without a network, the retries would take minutes. */
const NO_RETRIES = {
  npm_config_fetch_retries: '0',
  pnpm_config_fetch_retries: '0',
  npm_config_update_notifier: 'false',
};

interface Outdated {
  readonly name: string;
  readonly current?: string | undefined;
  readonly latest?: string | undefined;
  readonly folder?: string | undefined;
}

const entry = z.object({
  current: z.optional(z.string()),
  wanted: z.string(),
  latest: z.optional(z.string()),
  dependedByLocation: z.optional(z.string()),
  dependentPackages: z.optional(z.array(z.object({ location: z.string() }))),
});
/** A failure of npm is JSON too, and has no `wanted`. */
const byName = z.record(z.string(), z.union([entry, z.array(entry)]));
const yarnTable = z.object({ data: z.object({ body: z.array(z.array(z.string())) }) });

export function managerAt(project: Project, cwd: string): string | undefined {
  if (!isFile(path.join(cwd, 'package.json'))) return undefined;
  return foldersUpFrom(project, cwd).flatMap((folder) => packageManagerOf(folderAt(folder)) ?? [])[0] ?? 'npm';
}

export async function oldDependencies(measuring: Measuring): Promise<Measured> {
  const { project, cwd } = measuring;
  const [manager, manifest] = [managerAt(project, cwd), manifestOf(folderAt(cwd))];
  if (!manager) throw new NotMeasured('there is no package.json');
  if (!manifest) throw new NotMeasured('package.json could not be read');
  const folders = foldersUpFrom(project, cwd).map(folderAt);
  if (manager === 'yarn' && folders.some(isModernYarn)) throw new NotMeasured('Yarn 2 and later cannot list them');
  // npm passes over a missing devDependency in silence, which would read as 0.
  const hasAny = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0;
  const needsInstall = hasAny || folderAt(cwd).read('package.json').includes('"workspaces"');
  if (manager === 'npm' && needsInstall && !folders.some((folder) => folder.has('node_modules')))
    throw new NotMeasured('the dependencies are not installed');

  const outdated = await (manager === 'yarn' ? askYarn(measuring) : askNpm(measuring, manager));
  const manifests = remembered((folder) => parseJsonc(folderAt(folder).read('package.json')));
  const findings = new Map<string, Found>();
  for (const { name, current, latest, folder = '' } of outdated) {
    if (!current || !latest || !isBehind(current, latest)) continue;
    const { value, lineOf } = manifests(path.resolve(cwd, folder));
    const declared = z.record(z.string(), z.unknown());
    const section = SECTIONS.find((key) => declared.safeParse(declared.safeParse(value).data?.[key]).data?.[name]);
    findings.set(`${name}@${current}`, {
      path: pathFrom(measuring, path.join(folder, 'package.json')),
      line: section ? lineOf([section, name]) : null,
      message: `${name} is at ${current}, and ${latest} is out.`,
      fix: 'Update it, and whatever that breaks.',
      key: name,
    });
  }
  return { findings: [...findings.values()] };
}

/** pnpm answers in the same form. */
async function askNpm(measuring: Measuring, manager: string): Promise<Outdated[]> {
  const isPnpm = manager === 'pnpm';
  const recursive = isFile(path.join(measuring.cwd, 'pnpm-workspace.yaml')) ? ['--recursive'] : [];
  const options = isPnpm ? ['--json', ...recursive] : ['--json', '--long'];
  const env = isPnpm ? { ...NO_RETRIES, npm_config_manage_package_manager_versions: 'false' } : NO_RETRIES;
  const run = await runTool(measuring, `${manager} outdated`, [manager, 'outdated', ...options], env);
  // With nothing to report, an older npm prints nothing.
  const json = run.exitCode === 0 && !run.stdout.trim() ? '{}' : run.stdout.slice(run.stdout.search(/^\{/m));
  const listed = Object.entries(reportOf(run, byName, json));
  if (run.exitCode > (listed.length > 0 ? 1 : 0)) throw run.unusable();
  return listed.flatMap(([name, entries]) =>
    [entries].flat().map(({ current, wanted, latest, dependedByLocation, dependentPackages }) => ({
      name: name.replace(/(?<=.):.*/, ''),
      // What pnpm wants is what the lock file has.
      current: current ?? (isPnpm ? wanted : undefined),
      latest,
      folder: dependedByLocation ?? dependentPackages?.[0]?.location,
    })),
  );
}

async function askYarn(measuring: Measuring): Promise<Outdated[]> {
  const run = await runTool(measuring, 'yarn outdated', ['yarn', 'outdated', '--json', '--non-interactive']);
  const table = run.stdout.split('\n').find((line) => line.startsWith('{"type":"table"'));
  if (!table && run.exitCode === 0) return [];
  return reportOf(run, yarnTable, table).data.body.map(([name = '', current, , latest]) => ({ name, current, latest }));
}

/** A prerelease may be ahead of "latest", and a git dependency has no version to compare. */
function isBehind(current: string, latest: string): boolean {
  const [from, to] = [current, latest].map((version) => /^\d+\.\d+\.\d+/.exec(version)?.[0]);
  if (!from || !to) return false;
  return from === to ? current !== from && latest === to : from.localeCompare(to, 'en', { numeric: true }) < 0;
}
