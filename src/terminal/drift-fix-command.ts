import * as z from 'zod/mini';
import { readConfig } from '../config/read-config';
import { DEFAULT_LIMIT, describeTerms, findFixable } from '../drift/fixes/find-fixable';
import { DEFAULT_MAX_LINES, describeFixes, fixFindings } from '../drift/fixes/fix-findings';
import { MisslogError } from '../project/errors';
import { describeFinding } from '../project/finding';
import { counted, oneLine } from '../project/wording';
import { workerFor } from '../runners/workers';
import type { Invocation, Outcome } from './command';

const text = z.optional(z.string());
const fixOptions = z.object({ agent: text, agentCommand: text, limit: text, maxLines: text });

export async function fixDrift({ project, terminal, args, options, signal }: Invocation): Promise<Outcome> {
  const { limit: givenLimit, maxLines: givenLines, ...choice } = fixOptions.parse(options);
  const limit = countOf('--limit', givenLimit) ?? DEFAULT_LIMIT;
  const maxLines = countOf('--max-lines', givenLines) ?? DEFAULT_MAX_LINES;
  const [config, worker] = [readConfig(project), await workerFor(project, choice)];
  const found = await terminal.withProgress('Measuring', (onProgress) =>
    findFixable(project, config, args, { signal, onProgress }),
  );
  const [fixable, left] = [found.fixable.slice(0, limit), Math.max(found.fixable.length - limit, 0)];
  const notes = [...found.notes, ...(left > 0 ? [`Findings beyond --limit ${limit}: ${left}.`] : [])];
  if (fixable.length === 0) return { json: { fixes: [], notes }, lines: ['There is nothing to fix.', ...notes] };

  terminal.say([
    ...fixable.map(({ finding }) => oneLine(describeFinding(finding))),
    ...notes.map((note) => terminal.style('dim', note)),
    `This starts ${counted(fixable.length, 'run')} of ${worker.name}, one for each finding.`,
    describeTerms(worker, config),
  ]);
  await terminal.requireConsent('Start?');
  const fixes = await terminal.withProgress('Fixing', (onProgress) =>
    fixFindings(project, { ...found, fixable }, { config, worker, maxLines, signal, onProgress }),
  );
  return {
    json: { fixes, notes },
    lines: describeFixes(fixes).map(({ text, tone }) => (tone ? terminal.style(tone, text) : text)),
    exitCode: signal.aborted ? 2 : fixes.every(({ branch }) => branch) ? 0 : 1,
  };
}

function countOf(flag: string, given: string | undefined): number | undefined {
  if (given === undefined || /^[1-9]\d*$/.test(given)) return given === undefined ? undefined : Number(given);
  throw new MisslogError(`${flag} must be a whole number above 0, but it is "${given}".`);
}
