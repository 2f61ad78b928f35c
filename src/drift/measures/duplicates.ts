import { readFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { listFiles } from '../../project/git';
import { counted } from '../../project/wording';
import { isForeign } from '../foreign-files';
import { HISTORY_PATH } from '../history-file';
import type { Measured, Measuring } from '../measure';
import { installed, pathFrom, reportOf, runTool, withReportFolder } from './run-tool';

export const LOCK_FILE = /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock)$/;

const place = z.object({ name: z.string(), start: z.number() });
const jscpdReport = z.object({
  duplicates: z.array(z.object({ lines: z.number(), firstFile: place, secondFile: place })),
});

export async function duplicates(measuring: Measuring): Promise<Measured> {
  const jscpd = installed(measuring.project, measuring.cwd, 'jscpd');
  const help = await runTool(measuring, 'jscpd', jscpd && [...jscpd, '--help']);
  // Before version 5 it reads node_modules too, unless it is told not to.
  const ignoring = help.stdout.includes(' --gitignore') ? ['--gitignore'] : [];
  const report = await withReportFolder(async (folder) => {
    const options = ['--reporters', 'json', '--output', folder, '--silent', '--absolute', ...ignoring];
    const run = await runTool(measuring, 'jscpd', jscpd && [...jscpd, ...options]);
    // Its exit code only says whether the project's own threshold was passed.
    return reportOf(run, jscpdReport, await readFile(path.join(folder, 'jscpd-report.json'), 'utf8').catch(() => null));
  });

  const own = new Set(await listFiles(measuring.project));
  const counts = ({ file }: { file: string }) =>
    own.has(file) && !isForeign(file) && file !== HISTORY_PATH && !LOCK_FILE.test(file);
  // A block of code in Markdown is named as "README.md:javascript".
  const placeOf = ({ name, start }: z.infer<typeof place>) => ({
    file: pathFrom(measuring, name.replace(/:[\w#+-]+$/, '')),
    start,
  });
  // jscpd pairs every copy with the first that it met. Where that one does not count, the next stands in for it.
  const standIns = new Map<string, ReturnType<typeof placeOf>>();
  const findings = report.duplicates.flatMap(({ lines, firstFile, secondFile }) => {
    const pair = [placeOf(firstFile), placeOf(secondFile)];
    const [a, other] = pair.filter(counts);
    if (!a) return [];
    const uncounted = JSON.stringify(pair.find((each) => !counts(each)) ?? null);
    const b = other ?? standIns.get(uncounted);
    if (!b) {
      standIns.set(uncounted, a);
      return [];
    }
    const [original, copy] = a.file <= b.file ? [a, b] : [b, a];
    return {
      path: copy.file,
      line: copy.start,
      message: `Repeats ${counted(lines, 'line')} from ${original.file}:${original.start}.`,
      fix: 'Keep one copy, and use it in both places.',
      key: original.file,
    };
  });
  return { findings };
}
