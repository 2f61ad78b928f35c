import * as z from 'zod/mini';
import { isRecord } from '../../project/jsonc';
import type { Found, Measured, Measuring } from '../measure';
import { installed, pathFrom, reportOf, runTool } from './run-tool';

/** knip also reports what is missing, such as an unlisted dependency. That is not dead code. */
const UNUSED = {
  files: 'file',
  dependencies: 'dependency',
  devDependencies: 'dependency',
  catalog: 'catalog entry',
  exports: 'export',
  nsExports: 'export',
  types: 'type',
  nsTypes: 'type',
  enumMembers: 'member',
  classMembers: 'member',
  namespaceMembers: 'member',
};

const names = z.array(z.object({ name: z.string(), line: z.optional(z.number()) }));
/** Before version 6, unused files are listed apart, and members under the name of what holds them. */
const knipReport = z.object({
  files: z._default(z.array(z.string()), []),
  issues: z.array(z.looseObject({ file: z.string() })),
});

export async function deadCode(measuring: Measuring): Promise<Measured> {
  const knip = installed(measuring.project, measuring.cwd, 'knip');
  const run = await runTool(measuring, 'knip', knip && [...knip, '--reporter', 'json', '--no-progress']);
  if (run.exitCode > 1) throw run.unusable();
  // The config files that knip loads may print lines of their own.
  const line = run.stdout.split('\n').findLast((each) => /^\{"(?:files|issues)"/.test(each));
  const { files, issues } = reportOf(run, knipReport, line ?? run.stdout);
  const found = (file: string, noun: string, name: string, line?: number): Found => ({
    path: pathFrom(measuring, file),
    line: line ?? null,
    message: noun === 'file' ? 'Nothing uses this file.' : `Nothing uses the ${noun} "${name}".`,
    // knip takes an entry that it was not told of for an unused file.
    fix: noun === 'file' ? 'Remove the file, unless a build or a person starts it.' : `Remove the ${noun}.`,
  });
  const findings = issues.flatMap((issue) =>
    Object.entries(UNUSED).flatMap(([kind, noun]) => {
      const listed = issue[kind] ?? [];
      const unused = names.safeParse(isRecord(listed) ? Object.values(listed).flat() : listed);
      if (!unused.success) throw run.unusable('the report of knip could not be read');
      return unused.data.map(({ name, line }) => found(issue.file, noun, name, line));
    }),
  );
  return { findings: [...files.map((file) => found(file, 'file', file)), ...findings] };
}
