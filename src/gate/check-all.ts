import { checkNow } from '../checks/check-now';
import type { Outcome } from '../checks/record-check';
import { findingsOf } from '../checks/run-check';
import type { Config } from '../config/read-config';
import { kindOf } from '../guards/guards';
import { MisslogError } from '../project/errors';
import type { Finding } from '../project/finding';
import { CONFIG_PATH, type Project } from '../project/project';
import { listed } from '../project/wording';
import { changesSince, judgeChanges, readBase } from './judge-change';

export interface Request {
  /** Checks and guards by name. None stands for all. */
  readonly names: readonly string[];
  /** Judges the branch since it left this ref, and not only what is uncommitted. */
  readonly base?: string;
  /** Holds every file to the conventions, as if it were new. */
  readonly all?: boolean;
}

export interface Report {
  readonly findings: (Finding & { readonly severity: 'error' | 'warning' })[];
  readonly runs: ReadonlyMap<string, Outcome>;
  /** The guards that gave a verdict. */
  readonly guards: readonly string[];
  readonly unchecked: readonly string[];
  /** How the branch changes the config in ways that were not followed. */
  readonly notes: readonly string[];
}

/** Runs checks and guards because a person or CI asked. That is consent enough, so none has to be accepted. */
export async function checkAll(
  project: Project,
  config: Config,
  { names, base, all }: Request,
  signal: AbortSignal,
): Promise<Report> {
  const branch = base === undefined ? undefined : await readBase(project, config, base);
  const rules = branch?.rules ?? { checks: config.checks, guards: [...config.guards], waiting: [] };
  const ids = [...new Set([...rules.checks.keys(), ...rules.guards.map(([id]) => id)])];
  if (!config.exists && ids.length === 0)
    throw new MisslogError(`There is no ${CONFIG_PATH}. "misslog init" makes one.`);
  const unknown = names.find((name) => !ids.includes(name));
  if (unknown !== undefined)
    throw new MisslogError(`There is no check or guard called "${unknown}". The config has ${listed(ids) || 'none'}.`);

  const isChosen = (id: string) => names.length === 0 || names.includes(id);
  const guards = rules.guards.filter(([id, guard]) => {
    const judgesFiles = all ? kindOf(guard).isConvention : guard.kind !== 'command';
    return isChosen(id) && judgesFiles && (guard.mode === 'block' || guard.mode === 'warn');
  });
  const changes = project.gitDir ? await changesSince(project, all ? 'nothing' : (branch ?? 'HEAD')) : [];
  // Before the checks, which may write files of their own.
  const { rulings, unchecked } = await judgeChanges(project, guards, changes);
  if (!project.gitDir && guards.length > 0) unchecked.push('guards need a git repository');

  const checks = [...rules.checks].filter(
    ([id, { on }]) => isChosen(id) && (!branch || names.length > 0 || on.join() !== 'schedule'),
  );
  const runs = await checkNow(
    project,
    checks,
    changes.map(({ path }) => path),
    signal,
  );
  const findings = [
    ...rulings.map(
      ({ mode, ...finding }) => ({ ...finding, severity: mode === 'block' ? 'error' : 'warning' }) as const,
    ),
    ...[...runs]
      .flatMap(([id, run]) => findingsOf(id, run))
      .map((finding) => ({ ...finding, severity: 'error' }) as const),
  ];
  return {
    findings,
    runs,
    guards: [...new Set(guards.map(([id]) => id))],
    unchecked,
    notes: rules.waiting.map(({ summary }) => summary),
  };
}
