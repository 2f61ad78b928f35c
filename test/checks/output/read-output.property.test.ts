import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { recordingFile } from '../../../scripts/record-check-output/sample';
import { ALL_SAMPLES } from '../../../scripts/record-check-output/samples';
import { whyNoVerdict } from '../../../src/checks/output/did-not-run';
import { readFailures } from '../../../src/checks/output/read-output';
import { findingSchema } from '../../../src/project/finding-schema';
import { plainOutput } from '../../../src/project/run-shell';
import { Scratch } from '../../support/scratch';

const RECORDINGS = ALL_SAMPLES.flatMap(({ runs }) => Object.keys(runs)).map((name) =>
  plainOutput(readFileSync(recordingFile(name), 'utf8')),
);
const ALL_LINES = RECORDINGS.flatMap((text) => text.split('\n'));

/** Each takes a line, and a number to choose by. */
const DAMAGES: ((line: string, pick: number) => string[])[] = [
  () => [],
  (line) => [line, line],
  (line, pick) => [line.slice(0, pick % (line.length + 1))],
  (line, pick) => [line, ALL_LINES[pick % ALL_LINES.length] ?? ''],
  (line, pick) => [line.replace(/\d+/g, ['0', '-1', '1.5', '9'.repeat(400)][pick % 4] ?? '')],
  (line, pick) => [line.replace(/\w+/, ['__proto__', '../..', '\0', '$&', '%zz', '\uD800'][pick % 6] ?? '')],
];
const damages = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...DAMAGES), fc.nat()), { minLength: 1, size: 'medium' });

describe('every reader of check output', () => {
  let scratch: Scratch;
  before(() => {
    scratch = Scratch.folder(Object.fromEntries(ALL_SAMPLES.flatMap(({ files }) => Object.entries(files))));
  });
  const read = async (output: string) => {
    const local = output.replaceAll('/PROJECT', () => scratch.root);
    whyNoVerdict(1, local);
    return (await readFailures(scratch.project, { command: 'tool', cwd: scratch.root, output: local })).failures;
  };

  it('gives findings that can be stored, in files of the project, for each recording however damaged', async () => {
    let round = 0;
    await fc.assert(
      fc.asyncProperty(damages, async (chosen) => {
        const lines = RECORDINGS[round++ % RECORDINGS.length]?.split('\n') ?? [];
        for (const [at, damage, pick] of chosen)
          lines.splice(at % (lines.length || 1), 1, ...damage(lines[at % lines.length] ?? '', pick));
        const failures = await read(lines.join('\n'));
        assert.ok(failures.length > 0);
        for (const failure of failures) {
          const { path, line, message } = findingSchema.parse(
            JSON.parse(JSON.stringify({ source: '', fix: '', ...failure })),
          );
          assert.ok(path === null || (scratch.has(path) && !path.startsWith('..')), String(path));
          assert.ok(
            line === failure.line && (line === null || (Number.isSafeInteger(line) && line > 0)),
            `${failure.line} in ${message}`,
          );
          assert.ok(message.length <= 500 && !message.includes('\n'));
        }
      }),
      { numRuns: RECORDINGS.length, endOnFailure: true },
    );
  });

  it("finds the same where a task runner interleaves two tools' lines", async () => {
    const plain = fc.constantFrom(...RECORDINGS.filter((text) => !/cache miss| test\$ /.test(text)));
    await fc.assert(
      fc.asyncProperty(plain, plain, async (one, other) => {
        const labelled = [one, other].flatMap((text, task) =>
          ['cache miss', ...text.split('\n')].map((line, at) => ({ at, text: `app${task}:test: ${line}` })),
        );
        const placed = async (...outputs: string[]) =>
          new Set(
            (await Promise.all(outputs.map(read))).flat().flatMap((each) => (each.path ? JSON.stringify(each) : [])),
          );
        const mixed = labelled.sort((a, b) => a.at - b.at).map(({ text }) => text);
        assert.deepEqual(await placed(mixed.join('\n')), await placed(one, other));
      }),
      { numRuns: 10 },
    );
  });
});
