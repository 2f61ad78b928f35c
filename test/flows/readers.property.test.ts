import assert from 'node:assert/strict';
import fc from 'fast-check';
import { loopSchema } from '../../src/flows/definitions/loop-schema';
import { parseDefinition } from '../../src/flows/definitions/parse-definition';
import { numberIn } from '../../src/flows/experiment/read-number';
import { readGrades } from '../../src/flows/loops/read-grades';
import { testCountsIn } from '../../src/flows/loops/test-counts';
import { exampleFile, scopeFile } from '../../src/flows/scopes/scope';
import { statementsIn } from '../../src/flows/scopes/statements';
import { readFindings } from '../../src/flows/stages/read-findings';
import { GATES, readGates } from '../../src/flows/stages/read-gates';
import { hunksOf, isUndone, savedAs, withHunks } from '../../src/flows/tree/line-changes';
import { MisslogError } from '../../src/project/errors';
import { answers } from '../support/answers';
import { Scratch } from '../support/scratch';

const lines = fc.array(fc.constantFrom('a', 'b', '  a', '}', ''), { maxLength: 8 }).map((each) => each.join('\n'));

describe("the merge of a person's lines", () => {
  it('gives their text back after a wipe, and changes nothing where their work still stands', () => {
    fc.assert(
      fc.property(lines, lines, (base, mine) => {
        const hunks = hunksOf(base, mine);
        assert.deepEqual([withHunks(base, base, hunks), withHunks(mine, base, hunks)], [mine, mine]);
        assert.deepEqual([isUndone(base, mine, base), isUndone(base, mine, mine)], [base !== mine, false]);
      }),
    );
  });

  it("notices any wiped change that lies apart from the agent's, and keeps both", () => {
    const edits = fc.array(fc.constantFrom('keep', 'drop', 'add', 'indent'), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(edits, (all) => {
        const textOf = (kinds: readonly string[], last: string) => {
          const edited = kinds.map((kind, at) => ({ drop: [], add: [at, `new ${at}`], indent: `  ${at}` })[kind] ?? at);
          return [...edited.flat(), 'between', 'them', last].join('\n');
        };
        const kept = all.map(() => 'keep');
        const [base, mine, now] = [textOf(kept, 'end'), textOf(all, 'end'), textOf(kept, 'agent')];
        assert.equal(isUndone(base, mine, now), mine !== base);
        assert.equal(withHunks(now, base, hunksOf(base, mine)), textOf(all, 'agent'));
      }),
    );
  });

  it('keeps the line ends and the byte order mark of a file', () => {
    fc.assert(
      fc.property(lines, lines, (old, wanted) => {
        const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
        assert.equal(savedAs(old, wanted), wanted);
        assert.equal(savedAs(saved(`${old}\n`), wanted), saved(wanted));
      }),
    );
  });
});

describe('the readers of answers and output', () => {
  const RUBRIC = ['It works.', 'No bug.'];
  const read = (text: string) => ({
    grades: readGrades(RUBRIC, text),
    gates: readGates(text).said,
    findings: readFindings(text),
    lines: statementsIn('a.md', text),
  });

  it('take any text, and read the same with CRLF', () => {
    fc.assert(fc.property(answers, (text) => assert.deepEqual(read(text.replaceAll('\n', '\r\n')), read(text))));
  });

  it('read back the form that the prompt asks for', () => {
    const verdicts = fc.array(fc.boolean(), { minLength: GATES.length, maxLength: GATES.length });
    fc.assert(
      fc.property(verdicts, (passes) => {
        const [words, rubric] = [passes.map((pass) => (pass ? 'PASS' : 'FAIL')), GATES.map(({ asks }) => asks)];
        const grades = readGrades(rubric, words.map((word, at) => `${at + 1}. ${word}: Seen.`).join('\n'));
        const gates = readGates(GATES.map(({ gate }, at) => `${gate}: ${words[at]} - Seen.`).join('\n'));
        assert.deepEqual(
          [grades?.map(({ pass }) => pass), gates.said.map(({ verdict }) => verdict === 'pass')],
          [passes, passes],
        );
      }),
    );
  });

  it('find the totals and the number among any other lines', () => {
    fc.assert(
      fc.property(answers, fc.nat(), (noise, count) => {
        assert.equal(testCountsIn(`${noise}\n# pass ${count}\n# fail 0\n`)?.passed, count);
        assert.equal(numberIn(`${noise}\nscore ${count.toLocaleString('en')}\n`, '^score (.+)$'), count);
      }),
    );
  });

  it('get through a megabyte of one sign, and through endless nesting', () => {
    for (const sign of ['\n', '1', ' ']) assert.equal(testCountsIn(sign.repeat(2 ** 20)), undefined);
    assert.equal(readGrades(['It works.'], `1. PASS: a${' |'.repeat(2 ** 19)}b`)?.[0]?.pass, true);
    for (const depth of [1500, 5000])
      for (const [open, close] of [['[', ']'] as const, ['{"a":', '}'] as const])
        assert.deepEqual(read(`${open.repeat(depth)}1${close.repeat(depth)}`).gates, []);
  });
});

describe('a definition', () => {
  it('is read as it is stored, or refused with its file', () => {
    const { project } = Scratch.folder();
    const sound = { id: 'a', kind: 'convergence', maxIterations: 2, checks: [{ name: 'a', run: 'true' }] };
    const keys = fc.constantFrom(...Object.keys(sound), 'metric', 'target', 'instructions', 'tools', '__proto__');
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('{{a.b}}', ['../a'], 'experiment'));
    const parse = (text: string) =>
      parseDefinition(project, { name: 'a', origin: 'project', path: 'a.json' }, text, loopSchema);
    const isReadOrRefused = (text: string) => {
      try {
        assert.deepEqual(loopSchema.parse(parse(text)), parse(`\uFEFF${text.replaceAll('\n', '\r\n')}`));
      } catch (error) {
        if (!(error instanceof MisslogError)) throw error;
        assert.match(error.message, /^a\.json:\d+: /);
      }
    };
    fc.assert(
      fc.property(keys, values, (key, value) => isReadOrRefused(JSON.stringify({ ...sound, [key]: value }, null, 1))),
    );
  });

  it('has its scopes in their own folder, whatever its names', () => {
    const name = fc.oneof(
      fc.string({ minLength: 1 }),
      fc.constantFrom('..', '../..', '/etc', '~', 'C:\\a', 'a.example'),
    );
    fc.assert(
      fc.property(name, name, (flow, step) => {
        for (const file of [scopeFile({ flow, step }), exampleFile({ flow, step })])
          assert.match(file, /^\.misslog\/scopes\/[\w%-]+\/[\w%-]+(?:\.example)?\.md$/);
      }),
    );
  });
});
