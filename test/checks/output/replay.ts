import { readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { PROJECT, recordingFile } from '../../../scripts/record-check-output/sample';
import { ALL_SAMPLES } from '../../../scripts/record-check-output/samples';
import { type CheckRun, runCheck } from '../../../src/checks/run-check';
import { type CheckDraft, checkSchema } from '../../../src/checks/schema';
import { describeFinding } from '../../../src/project/finding';
import { Scratch } from '../../support/scratch';

export interface Replay {
  /** Where in the repository the sample lies. */
  readonly folder?: string;
  readonly check?: Partial<CheckDraft>;
  readonly edit?: (output: string) => string;
}

const repositories = new Map<string, Scratch>();

/** The sample that a recording was made on, and the recording as it would have been there. */
export function recorded(name: string, folder = '.'): { scratch: Scratch; output: string; exit: string } {
  const index = ALL_SAMPLES.findIndex(({ runs }) => name in runs);
  const files = Object.entries(ALL_SAMPLES[index]?.files ?? {}).map(
    ([file, text]) => [path.join(folder, file), text] as const,
  );
  const known = repositories.get(`${index} ${folder}`);
  const scratch = known?.has('.git') ? known : Scratch.repository(Object.fromEntries(files));
  repositories.set(`${index} ${folder}`, scratch);
  const text = readFileSync(recordingFile(name), 'utf8')
    .replaceAll(`file://${PROJECT}`, pathToFileURL(scratch.path(folder)).href)
    .replaceAll(PROJECT, scratch.path(folder));
  const end = text.lastIndexOf('exit ');
  return { scratch, output: text.slice(0, end), exit: text.slice(end) };
}

/** Runs a check that prints what the real tool printed, and exits as it did. */
export function replay(name: string, { folder, check, edit = (output) => output }: Replay = {}): Promise<CheckRun> {
  const { scratch, output, exit } = recorded(name, folder);
  scratch.write({ '.git/output': edit(output) });
  const run = `cat "${scratch.path('.git/output')}"; ${exit}`;
  return runCheck(scratch.project, 'it', checkSchema.parse({ run, cwd: folder, ...check }), []);
}

export function described({ reason, findings }: CheckRun): string[] {
  return reason
    ? [reason]
    : findings.map((each) => describeFinding(each) + (each.fixableBy ? ` [${each.fixableBy}]` : ''));
}
