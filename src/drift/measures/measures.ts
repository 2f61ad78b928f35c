import { filesFor } from '../../checks/check-now';
import { recordCheck } from '../../checks/record-check';
import type { Check } from '../../checks/schema';
import { measureSchema } from '../../config/measure-schema';
import type { Config } from '../../config/read-config';
import { changesSince, judgeChanges } from '../../gate/judge-change';
import { kindOf } from '../../guards/guards';
import type { Guard } from '../../guards/schema';
import { MisslogError } from '../../project/errors';
import { CONFIG_PATH, type Project } from '../../project/project';
import { rememberedFor } from '../../project/remembered';
import { staleDocs } from '../docs/stale-docs';
import { HISTORY_PATH } from '../history-file';
import { type Measure, NotMeasured } from '../measure';
import { deadCode } from './dead-code';
import { duplicates } from './duplicates';
import { mutationScore, strykerAt } from './mutation-score';
import { managerAt, oldDependencies } from './old-dependencies';
import { printedNumber } from './printed-number';
import { installed } from './run-tool';

const TIMEOUT = 300;
const MUTATION_TIMEOUT = 3600;

type BuiltIn = Pick<Measure, 'take' | 'tool'> & Partial<Pick<Measure, 'better'>> & { readonly timeout?: number };

/** All that a run measures, by this config. */
export function measuresOf(config: Config): Measure[] {
  const [problem] = config.problems;
  if (!config.readable && problem) throw new MisslogError(`${CONFIG_PATH}:${problem.line}: ${problem.message}`);
  const builtIn = new Map<string, BuiltIn>([
    ['dead-code', { take: deadCode, tool: (project, cwd) => installed(project, cwd, 'knip') && 'knip' }],
    ['duplicates', { take: duplicates, tool: (project, cwd) => installed(project, cwd, 'jscpd') && 'jscpd' }],
    [
      'old-dependencies',
      { take: oldDependencies, tool: (project, cwd) => managerAt(project, cwd)?.concat(' outdated') },
    ],
    ['stale-docs', { take: (measuring) => staleDocs(measuring, config.log) }],
    [
      'mutation-score',
      {
        take: mutationScore,
        tool: (project, cwd) => strykerAt(project, cwd) && 'StrykerJS',
        better: 'higher',
        timeout: MUTATION_TIMEOUT,
      },
    ],
  ]);
  const own = [...new Set([...builtIn.keys(), ...config.drift.keys(), ...config.broken.drift])].flatMap((id) => {
    if (config.broken.drift.includes(id)) return unmeasured(id, BROKEN);
    const { run, better, off, ...settings } = config.drift.get(id) ?? measureSchema.parse({});
    if (off) return [];
    const measure: BuiltIn | undefined = run ? { better, take: (each) => printedNumber(each, run) } : builtIn.get(id);
    if (!measure) return unmeasured(id, 'its entry in the config has no "run"');
    const timeout = settings.timeout ?? measure.timeout ?? TIMEOUT;
    return { id, better: 'lower', ...measure, settings: { ...settings, timeout } } satisfies Measure;
  });
  const everyFile = rememberedFor((project: Project) => changesSince(project, 'nothing'));
  return [
    ...own,
    ...[...config.guards]
      .filter(([, guard]) => guard.mode !== 'off' && kindOf(guard).isConvention)
      .map(([id, guard]) => principle(id, guard, everyFile)),
    ...config.broken.guards.map((id) => unmeasured(`guard/${id}`, BROKEN)),
    ...[...config.checks].filter(([, { on }]) => on.includes('schedule')).map(([id, check]) => scheduled(id, check)),
  ];
}

const BROKEN = 'its entry in the config has an error';

export function unmeasured(id: string, reason: string): Measure {
  return { id, better: 'lower', settings: {}, take: () => Promise.reject(new NotMeasured(reason)) };
}

function principle(
  id: string,
  guard: Guard,
  everyFile: (project: Project) => ReturnType<typeof changesSince>,
): Measure {
  return {
    id: `guard/${id}`,
    better: 'lower',
    settings: { ignore: [HISTORY_PATH] },
    async take({ project }) {
      if (!project.gitDir) throw new NotMeasured('guards need a git repository');
      // A guard that only observes is counted too.
      const { rulings, unchecked } = await judgeChanges(
        project,
        [[id, { ...guard, mode: 'warn' }]],
        await everyFile(project),
      );
      if (unchecked.length > 0) throw new NotMeasured('the guard could not inspect every file', unchecked.join('\n'));
      return { findings: rulings.map(({ path, line, message, fix }) => ({ path, line, message, fix })) };
    },
  };
}

function scheduled(id: string, check: Check): Measure {
  return {
    id: `check/${id}`,
    better: 'lower',
    settings: {},
    async take({ project, signal, env }) {
      const run = await recordCheck(project, id, check, { files: await filesFor(project, check, []), signal, env });
      if (!run || run.reason)
        throw new NotMeasured(`the check ${run?.timedOut ? run.reason : 'gave no verdict'}`, run?.reason);
      return { findings: run.findings };
    },
  };
}
