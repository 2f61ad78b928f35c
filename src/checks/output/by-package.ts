// Turborepo and `pnpm -r` interleave their packages' output, and start each line with a label.
import path from 'node:path';

/** The line with which each announces a task. Only a label that was announced is taken for one. */
const TURBO_START = /^(\S+:\S+): cache (?:miss|hit|bypass)\b/;
const PNPM_START = /^((\S+) \S+)\$ /;
const TURBO_FAILURE = /^(\S+): .{0,60}\bcommand \((.+?)\) /;
const LABEL = /^(\S+?|\S+ \S+?):(?: |$)/;

export interface PackageOutput {
  readonly output: string;
  /** Absolute, where the runner names it. */
  readonly folder?: string;
}

/** What each task printed, without its labels, and last all the rest. */
export function byPackage(output: string, cwd: string): PackageOutput[] {
  const tasks = new Map<string, { lines: string[]; folder?: string }>();
  const rest: string[] = [];
  for (const text of output.split(/\r?\n/)) {
    const start = text.slice(0, 500);
    const [, announced, folder] = TURBO_START.exec(start) ?? PNPM_START.exec(start) ?? [];
    if (announced && !tasks.has(announced)) tasks.set(announced, { lines: [], folder });
    const [, failed = '', failedIn] = tasks.size > 0 ? (TURBO_FAILURE.exec(start) ?? []) : [];
    const failedTask = tasks.get(failed.replace('#', ':'));
    if (failedTask) failedTask.folder = failedIn;
    const [prefix = '', label = ''] = tasks.size > 0 ? (LABEL.exec(start) ?? []) : [];
    const task = announced ? undefined : tasks.get(label);
    if (task) task.lines.push(text.slice(prefix.length));
    else rest.push(text);
  }
  const own = [...tasks.values()].filter(({ lines }) => lines.length > 0);
  return [
    ...own.map(({ lines, folder }) => ({ output: lines.join('\n'), folder: folder && path.resolve(cwd, folder) })),
    { output: rest.join('\n') },
  ];
}
