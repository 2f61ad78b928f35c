import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { REPOSITORY } from '../../scripts/tool-cache';
import { javascriptValues } from '../../src/counterexamples/javascript-values';
import { planKeeping } from '../../src/counterexamples/plan-keeping';
import { Scratch } from '../support/scratch';

async function keep(file: string, text: string, test: string, input: string, line = 1) {
  const finding = {
    source: 'tests',
    path: file,
    line,
    message: '',
    fix: '',
    counterexample: { test, inputs: [input] },
  };
  const { plan, outcomes } = await planKeeping(Scratch.folder({ [file]: text }).project, [finding]);
  const after = plan.edits[0]?.after ?? text;
  return { after, shown: after.replace(/(?<=counterexample.)\w{6}/g, 'X'), ...outcomes[0] };
}

describe('keeping what fast-check printed', () => {
  const testOf = (property: string) => `it('a', () => {\n  fc.assert(${property});\n});\n`;
  const PLAIN = testOf('fc.property(values, (x) => x > 0)');

  it('gives back any value that it generates', async () => {
    const anything = fc.anything({
      withBigInt: true,
      withBoxedValues: true,
      withDate: true,
      withMap: true,
      withNullPrototype: true,
      withSet: true,
      withSparseArray: true,
      withTypedArray: true,
      stringUnit: 'binary',
    });
    const survives = fc.asyncProperty(anything, fc.constantFrom('"', "'"), async (value, quote) => {
      const [code] = await javascriptValues(fc.stringify([value]), quote);
      assert.equal(fc.stringify((0, eval)(`(${code})`)), fc.stringify(value));
    });
    await fc.assert(survives, { seed: 1, numRuns: 500 });
  });

  for (const input of [
    '[process.exit(1)]',
    '[1]; process.exit(1); [2]',
    '[`${process.exit(1)}`]',
    '[new Function("x")]',
    '[Symbol.for.constructor("x")]',
    '[Object.assign(Array(1),{})("x")]',
    '[Object.assign(globalThis,{})]',
    '[{get a(){return 1}}]',
    '[{...a}]',
    '[{a}]',
    '[-x]',
    '[[cyclic]]',
    '[Uint8Array.from(/*detached ArrayBuffer*/)]',
    '[[1,2',
  ]) {
    it(`writes nothing for ${input}`, async () => {
      const { after, reason } = await keep('a.test.js', PLAIN, 'a', input);
      assert.equal(after, PLAIN);
      assert.match(reason ?? '', /cannot be turned back into code/);
    });
  }

  const REFUSED: [string, RegExp][] = [
    [testOf('fc.property(fc.context(), (x) => x)'), /fc.context\(\) generates/],
    [`const rooms = fc.nat().map((n) => new Room(n));\n${testOf('fc.property(rooms, (x) => x)')}`, /instance of Room/],
    [testOf('fc.property(values, (x) => x).beforeEach(reset)'), /hooks of its own/],
    [`for (const values of all) {\n${PLAIN}}`, /in a loop/],
    [testOf('fc.property(values, values, (x, y) => x)'), /has changed/],
    [PLAIN.replace("'a'", "'b'"), /No property/],
    [PLAIN.replace(/ {2}fc.*\n/, '$&$&'), /which of its properties/],
  ];
  for (const [text, why] of REFUSED) {
    it(`says why it writes nothing: ${why.source}`, async () => {
      const { after, reason } = await keep('a.test.js', text, 'a', '[{"n":1}]');
      assert.deepEqual([after, why.test(reason ?? '')], [text, true]);
    });
  }

  it("follows the file's line ends, tabs, quotes and lack of semicolons, and leaves strings as they are", async () => {
    const lines = (...each: string[]) => each.join('\r\n');
    const text = lines(
      '\uFEFFtest("a", () => {',
      '\tconst x = 1',
      '\tfc.assert(fc.property(values, (x) => {',
      '\t\tuse(x, `',
      '\t\t`)',
      '\t}))',
      '})',
    );
    const copy = lines(
      'test("a: counterexample X", () => {',
      '\tconst x = 1',
      '\t{',
      '\t\tconst x = "b"',
      '\t\tuse(x, `',
      '\t\t`)',
      '\t}',
      '})',
    );
    assert.equal((await keep('a.test.js', text, 'a', '["b"]')).shown, lines(text, '', copy));
  });

  it('knows an input again in a file that was formatted since, and keeps another beside it', async () => {
    const formatted = (await keep('a.test.js', PLAIN, 'a', '["b"]')).after.replaceAll("'", '"');
    assert.equal((await keep('a.test.js', formatted, 'a', '["b"]')).state, 'already kept');
    assert.equal((await keep('a.test.js', formatted, 'a', '["c"]')).state, 'kept');
  });

  for (const [body, change] of Object.entries({
    'const first = xs[0]; xs.sort((a, b) => a - b); assert.equal(xs[0], first);': 'xs.sort((a, b) => a - b)',
    'const own = xs[0].tags; own.pop();': 'own.pop()',
    'xs[0] += 1;': 'xs[0] += 1',
    'delete xs.a;': 'delete xs.a',
    'const own = [...xs]; own.sort(); xs.slice().reverse(); seen.push(xs); xs = [];': undefined,
  })) {
    it(`${change ? 'warns' : 'does not warn'} of a changed input in ${body}`, async () => {
      const { state, warning } = await keep(
        'a.test.js',
        testOf(`fc.property(values, (xs) => { ${body} })`),
        'a',
        '[[1]]',
      );
      assert.deepEqual([state, warning?.split('`')[1]], ['kept', change]);
    });
  }

  it('knows an input again in a test of two properties that has moved, and keeps it for the next one', async () => {
    const two = PLAIN.replace(/ {2}fc.*\n/, '$&$&');
    const first = (await keep('a.test.js', two, 'a', '[0]', 2)).after;
    assert.equal((await keep('a.test.js', first, 'a', '[0]', 3)).state, 'kept');
    const moved = `it('z: counterexample 123abc', () => {});\n${(await keep('a.test.js', two, 'a', '[0]', 3)).after}`;
    for (const line of [1, 2, 3, 4])
      assert.equal((await keep('a.test.js', moved, 'a', '[0]', line)).state, 'already kept');
  });

  it('writes TypeScript that compiles under strict rules', async function () {
    this.timeout(120_000);
    const text = `import fc from 'fast-check';
declare function it(title: string, body: () => unknown): void;
declare function use(room: { id: number; tags: string[] }): void;
it('a', () => {
  const kinds = fc.constantFrom('x', 'y');
  const rooms = fc.record({ id: fc.nat(), tags: fc.array(fc.string()) });
  const flags = fc.boolean();
  fc.assert(fc.property(fc.nat(), fc.array(fc.option(fc.string())), kinds, rooms, flags, (n, list, kind, room, flag: boolean) => {
    if (n === 1 || kind === 'y' || flag === true) list.map((each) => each?.length);
    return use(room);
  }));
});
`;
    const { after, state } = await keep('a.test.ts', text, 'a', '[0,[],"x",{__proto__:null,"id":0,"tags":[]},false]');
    const compilerOptions = {
      strict: true,
      noUnusedLocals: true,
      noEmit: true,
      skipLibCheck: true,
      types: [],
      lib: ['es2020'],
    };
    const scratch = Scratch.folder({ 'a.test.ts': after, 'tsconfig.json': { compilerOptions } });
    symlinkSync(path.join(REPOSITORY, 'node_modules'), scratch.path('node_modules'));
    const { stdout, exitCode } = await scratch.run(scratch.path('node_modules/.bin/tsc'), []);
    assert.deepEqual([state, stdout, exitCode], ['kept', '', 0]);
  });
});

describe('keeping what Hypothesis printed', () => {
  const PLAIN = 'from subprocess import Popen\nimport os\n\n@given(values)\ndef test_a(x):\n    assert x\n';

  for (const value of [
    "os.system('x')",
    "Popen('x')",
    "__import__('os')",
    "f'{os.getpid()}'",
    "'a'.join",
    'Unknown(1)',
    '[1, ...]',
    '<Room object at 0x1>',
    '1]; os.abort(); [2',
    'Decimal(*os.environ)',
    "struct.unpack('d', os.urandom(8))[0]",
    '1111…',
  ]) {
    it(`writes nothing for ${value}`, async () => {
      const { after, reason } = await keep('test_a.py', PLAIN, 'test_a', `x=${value},`);
      assert.equal(after, PLAIN);
      assert.match(reason ?? '', /cannot be turned back into code/);
    });
  }

  it('leaves out the calls that work only inside a property', async () => {
    const body = ['note(x)', 'if x:', '    event("a")', 'target(x)', 'assert x']
      .map((line) => `    ${line}\n`)
      .join('');
    const text = `from hypothesis import event, given, note\n@given(values)\ndef test_a(x):\n${body}`;
    const { shown } = await keep('test_a.py', text, 'test_a', 'x=0,');
    const copy = 'def test_a_counterexample_X():\n    x = 0\n    if x:\n        pass\n    target(x)\n    assert x\n';
    assert.equal(shown, `${text}\n\n${copy}`);
  });

  it('keeps a NaN that is printed as its bytes', async () => {
    const nan = "struct.unpack('d', struct.pack('Q', 0x7ff8000000000001))[0]";
    const { after } = await keep('test_a.py', PLAIN, 'test_a', `x=${nan},`);
    assert.ok(after.endsWith(`    import struct\n    x = ${nan}\n    assert x\n`), after);
  });

  it("tells classes apart, and follows the file's line ends and tabs", async () => {
    const lines = (...each: string[]) => each.join('\r\n');
    const property = ['\t@mock.patch("a.b")', '\t@hypothesis.given(x=values)', '\tasync def test_a(self, b, *, x):'];
    const body = ['\t\tif x:', '\t\t\tassert """', '"""', ''];
    const text = lines('class A:', ...property, ...body, 'class B:', ...property, ...body);
    const copy = ['\t@mock.patch("a.b")', '\tasync def test_a_counterexample_X(self, b):', '\t\tx = (1,)', ...body];
    const { shown } = await keep('test_a.py', text, 'B.test_a', 'self=<B>,\nb=<Mock>,\nx=(1,),');
    assert.equal(shown, lines(text, ...copy));
  });
});
