import { readConfig } from '../config/read-config';
import { DEFAULT_LIMIT, describeTerms, findFixable } from '../drift/fixes/find-fixable';
import { DEFAULT_MAX_LINES, describeFixes, fixFindings } from '../drift/fixes/fix-findings';
import { describeFinding } from '../project/finding';
import { counted, oneLine } from '../project/wording';
import { workerFor } from '../runners/workers';
import { wholeNumber } from './arguments';
import type { Invocation, Outcome } from './command';
import { toned } from './lines';

interface Options {
  readonly agent?: string;
  readonly agentCommand?: string;
  readonly limit?: string;
  readonly maxLines?: string;
}

export async function fixDrift({ project, terminal, args, options, signal }: Invocation<Options>): Promise<Outcome> {
  const { limit: givenLimit, maxLines: givenLines, agent, agentCommand } = options;
  const limit = wholeNumber('--limit', givenLimit) ?? DEFAULT_LIMIT;
  const maxLines = wholeNumber('--max-lines', givenLines) ?? DEFAULT_MAX_LINES;
  const [config, worker] = [readConfig(project), await workerFor(project, { agent, agentCommand })];
  const found = await terminal.withProgress('Measuring', (onProgress) =>
    findFixable(project, config, args, { signal, onProgress }),
  );
  const [fixable, left] = [found.fixable.slice(0, limit), Math.max(found.fixable.length - limit, 0)];
  const notes = [...found.notes, ...(left > 0 ? [`Findings beyond --limit ${limit}: ${left}.`] : [])];
  if (fixable.length === 0) return { json: { fixes: [], notes }, lines: ['There is nothing to fix.', ...notes] };

  terminal.say([
    ...fixable.map(({ finding }) => oneLine(describeFinding(finding))),
    ...notes.map((note) => toned('dim', note)),
    `This starts ${counted(fixable.length, 'run')} of ${worker.name}, one for each finding.`,
    describeTerms(worker, config),
  ]);
  await terminal.requireConsent('Start?');
  const fixes = await terminal.withProgress('Fixing', (onProgress) =>
    fixFindings(project, { ...found, fixable }, { config, worker, maxLines, signal, onProgress }),
  );
  return {
    json: { fixes, notes },
    lines: describeFixes(fixes),
    exitCode: signal.aborted ? 2 : fixes.every(({ branch }) => branch) ? 0 : 1,
  };
}
