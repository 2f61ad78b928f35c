import { checkNow } from '../checks/check-now';
import { logFile } from '../checks/results';
import { type CheckRun, findingsOf } from '../checks/run-check';
import { readConfig } from '../config/read-config';
import { MisslogError } from '../project/errors';
import { describeFinding } from '../project/finding';
import { displayPath } from '../project/paths';
import { CONFIG_PATH } from '../project/project';
import type { CommandSpec } from './command';
import { problemJson } from './terminal';

export const checkCommand: CommandSpec = {
  usage: 'check [name...]',
  summary: 'run the checks, or those named',
  example: 'misslog check types lint',
  async run({ project, terminal, args, signal }) {
    const config = readConfig(project);
    if (!config.exists) throw new MisslogError(`There is no ${CONFIG_PATH}. "misslog init" makes one.`);
    const bearsOnRun = (item: string | undefined) => args.length === 0 || (item !== undefined && args.includes(item));
    const errors = config.problems.filter(
      ({ severity, item }) => severity === 'error' && (!config.readable || bearsOnRun(item)),
    );
    const [blocker] = errors;
    if (blocker && (!config.readable || args.length > 0))
      throw new MisslogError(`${CONFIG_PATH}:${blocker.line}: ${blocker.message}`);

    const runs = [...(await checkNow(project, config.checks, args, signal))];
    signal.throwIfAborted();
    const describe = ([id, run]: [string, CheckRun]) => {
      if (run.status === 'passed') return [terminal.style('green', `✓ ${id} passed in ${run.seconds.toFixed(1)} s`)];
      return [
        run.status === 'failed'
          ? terminal.style('red', `✗ ${id} failed`)
          : terminal.style('yellow', `? ${id} ${run.reason}`),
        ...run.findings.map((finding) => `  ${describeFinding(finding)}`),
        ...run.findings.slice(0, 1).map(({ fix }) => `  Fix: ${fix}`),
        terminal.style('dim', `  Log: ${displayPath(project.root, logFile(project, id))}`),
      ];
    };
    const statuses = runs.map(([, run]) => run.status);
    const exitCode = statuses.includes('failed') ? 1 : statuses.includes('unfinished') || errors.length > 0 ? 2 : 0;
    return {
      json: {
        ok: exitCode === 0,
        findings: runs.flatMap(([id, run]) => findingsOf(id, run)),
        checks: runs.map(([id, { status, reason = null, seconds }]) => ({ id, status, reason, seconds })),
        problems: errors.map(problemJson),
      },
      lines: [
        ...(runs.length > 0 ? runs.flatMap(describe) : ['The config has no checks to run.']),
        ...errors.map((each) => terminal.problemLine(each)),
      ],
      exitCode,
    };
  },
};
