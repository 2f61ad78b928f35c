import path from 'node:path';
import { logFile } from '../checks/results';
import { readConfig } from '../config/read-config';
import { checkAll, type Report } from '../gate/check-all';
import { MisslogError } from '../project/errors';
import { describeFinding } from '../project/finding';
import { displayPath } from '../project/paths';
import { CONFIG_PATH } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { asSentence } from '../project/wording';
import { sarifOf } from './ci-formats';
import { command, type Invocation } from './command';
import { jsonText, problemJson } from './json';
import { type Line, problemLine, toned } from './lines';

export const checkCommand = command({
  usage: 'check [name...]',
  summary: 'run the checks, and judge the uncommitted changes by the guards',
  options: {
    '--base <ref>': "judge the whole branch, by that ref's config",
    '--all': 'hold every file to the content and layers guards, and not only the changes',
    '--sarif <file>': 'also write the findings as SARIF',
  },
  example: 'misslog check --base origin/main',

  async run(invocation) {
    const { project, args: names, signal, host } = invocation;
    const { sarif, ...scope } = invocation.options;
    const config = readConfig(project);
    const bearsOnRun = (item: string | undefined) => names.length === 0 || (item !== undefined && names.includes(item));
    const errors = config.problems.filter(
      ({ severity, item }) => severity === 'error' && (!config.readable || bearsOnRun(item)),
    );
    const [blocker] = errors;
    if (blocker && scope.base === undefined && (!config.readable || names.length > 0)) {
      throw new MisslogError(`${CONFIG_PATH}:${blocker.line}: ${blocker.message}`);
    }

    const report = await checkAll(project, config, { names, ...scope }, signal);
    signal.throwIfAborted();
    const { findings, runs, unchecked, notes } = report;
    if (sarif !== undefined)
      await replaceFile(path.resolve(project.root, sarif), jsonText(sarifOf(findings, host.version, CONFIG_PATH)));

    const hasFailed = findings.some(
      ({ source, severity }) => severity === 'error' && runs.get(source)?.status !== 'unfinished',
    );
    const isIncomplete =
      [...runs.values()].some(({ status }) => status === 'unfinished') || errors.length + unchecked.length > 0;
    const exitCode = hasFailed ? 1 : isIncomplete ? 2 : 0;
    const checks = [...runs].map(([id, { status, reason = null, seconds, flaky = false }]) => ({
      id,
      status,
      reason,
      seconds,
      flaky,
    }));
    return {
      json: { ok: exitCode === 0, findings, checks, unchecked, notes, problems: errors.map(problemJson) },
      lines: [
        ...verdictLines(invocation, report),
        ...unchecked.map((notice) => toned('yellow', `? ${asSentence(notice)}`)),
        ...notes.map((note) => toned('dim', `Not followed until it is merged: ${note}`)),
        ...errors.map(problemLine),
      ],
      annotations: findings,
      exitCode,
    };
  },
});

function verdictLines({ project }: Invocation, { findings, runs, guards, unchecked }: Report): Line[] {
  const ids = [...guards.filter((id) => !unchecked.some((notice) => notice.includes(`"${id}"`))), ...runs.keys()];
  if (ids.length + unchecked.length === 0) return ['The config has nothing to check.'];
  return ids.flatMap((id) => {
    const [run, own] = [runs.get(id), findings.filter(({ source }) => source === id)];
    const name = run?.flaky ? `${id} (flaky)` : id;
    const log = run ? [toned('dim', `  Log: ${displayPath(project.root, logFile(project, id))}`)] : [];
    if (run?.status === 'unfinished') return [toned('yellow', `? ${name} ${run.reason}`), ...log];
    if (own.length === 0) return [toned('green', `✓ ${name}${run ? ` passed in ${run.seconds.toFixed(1)} s` : ''}`)];
    const hasFailed = own.some(({ severity }) => severity === 'error');
    return [
      hasFailed ? toned('red', `✗ ${name} failed`) : toned('yellow', `! ${name} warns`),
      ...own.map((finding) => `  ${describeFinding(finding)}`),
      ...new Set(own.map(({ fix }) => `  Fix: ${fix}`)),
      ...log,
    ];
  });
}
