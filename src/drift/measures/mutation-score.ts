import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import * as z from 'zod/mini';
import { entriesIn, entryAt } from '../../project/file-kind';
import type { Project } from '../../project/project';
import { oneLine } from '../../project/wording';
import { type Measured, type Measuring, NotMeasured } from '../measure';
import { installed, pathFrom, reportOf, runTool, withReportFolder } from './run-tool';

const SANDBOX = '.stryker-tmp';

const strykerReport = z.object({
  files: z.record(
    z.string(),
    z.object({
      source: z.string(),
      mutants: z.array(
        z.object({
          status: z.string(),
          mutatorName: z.string(),
          replacement: z.optional(z.string()),
          location: z.object({ start: z.object({ line: z.number() }) }),
        }),
      ),
    }),
  ),
});

export const strykerAt = (project: Project, cwd: string) => installed(project, cwd, 'stryker', '@stryker-mutator/core');

export async function mutationScore(measuring: Measuring): Promise<Measured> {
  const { project, cwd } = measuring;
  const stryker = strykerAt(project, cwd);
  if (!stryker) throw new NotMeasured('StrykerJS is not installed');
  const own = entriesIn(cwd).find(({ name }) => /^\.?stryker\.conf(?:ig)?\.(?:json|[cm]?js)$/.test(name));
  const hadSandbox = entryAt(path.join(cwd, SANDBOX));
  const { files } = await withReportFolder(async (folder) => {
    const [config, report] = [path.join(folder, 'stryker.config.mjs'), path.join(folder, 'mutation.json')];
    await writeFile(config, configAround(own && path.join(cwd, own.name), report));
    const run = await runTool(measuring, 'StrykerJS', [...stryker, 'run', config]);
    // Its exit code also says whether the project's own threshold was met.
    return reportOf(run, strykerReport, await readFile(report, 'utf8').catch(() => null));
  }).finally(() => hadSandbox ?? rm(path.join(cwd, SANDBOX), { recursive: true, force: true, maxRetries: 3 }));

  const mutants = Object.entries(files).flatMap(([file, { source, mutants }]) => {
    const lines = source.split(/\r?\n/);
    return mutants.map((mutant) => ({ ...mutant, file, code: lines[mutant.location.start.line - 1]?.trim() }));
  });
  const caught = mutants.filter(({ status }) => status === 'Killed' || status === 'Timeout').length;
  const missed = mutants.filter(({ status }) => status === 'Survived' || status === 'NoCoverage');
  if (caught + missed.length === 0) throw new NotMeasured('StrykerJS tested no mutant');
  return {
    value: Math.round((10_000 * caught) / (caught + missed.length)) / 100,
    findings: missed.map(({ file, location, mutatorName, replacement = '', code }) => ({
      path: pathFrom(measuring, file),
      line: location.start.line,
      code: mutatorName,
      message: `No test fails with \`${oneLine(replacement, 80)}\` here.`,
      fix: 'Add a test that fails with that change.',
      key: `${code} ${replacement}`,
    })),
  };
}

/** The project's settings, except that nothing is uploaded, and that a cancelled run cannot leave mutants in its files. */
function configAround(own: string | undefined, report: string): string {
  const url = JSON.stringify(own && pathToFileURL(own).href);
  const load = own?.endsWith('.json')
    ? `JSON.parse(readFileSync(new URL(${url}), 'utf8'))`
    : `(await import(${url})).default`;
  const ours = { inPlace: false, reporters: ['json'], jsonReporter: { fileName: report }, tempDirName: SANDBOX };
  return `import { readFileSync } from 'node:fs';\nexport default { ...${own ? load : '{}'}, ...${JSON.stringify(ours)} };\n`;
}
