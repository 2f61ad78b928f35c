// tsc, ESLint, Mocha and node:test are the project's own, so they also run here for real.
import assert from 'node:assert/strict';
import path from 'node:path';
import { REPOSITORY } from '../../scripts/tool-cache';
import { runCheck } from '../../src/checks/run-check';
import { type CheckDraft, checkSchema } from '../../src/checks/schema';
import { quoteForSh } from '../../src/shell/quote';
import { type Files, Scratch } from '../support/scratch';

const tool = (name: string) => quoteForSh(path.join(REPOSITORY, 'node_modules/.bin', name));

async function placesFrom(files: Files, check: CheckDraft, changed: string[] = []) {
  const { findings } = await runCheck(Scratch.folder(files).project, 'it', checkSchema.parse(check), changed);
  return findings.map(({ path: file, line, code, message }) => [file, line, code, message]);
}

describe("a check's findings", () => {
  for (const flags of ['', '--pretty']) {
    it(`come from tsc ${flags}, run in a subfolder`, async () => {
      const files = {
        'web/tsconfig.json': { compilerOptions: { types: [], lib: ['es5'] } },
        'web/a (1).ts': '\nconst n: number = "1";\n',
      };
      assert.deepEqual(await placesFrom(files, { run: `${tool('tsc')} --noEmit ${flags}`, cwd: 'web' }), [
        ['web/a (1).ts', 2, 'TS2322', "Type 'string' is not assignable to type 'number'."],
      ]);
    });
  }

  it('come from ESLint, on changed files whose names stay text', async () => {
    const names = ["it's $(touch x).js", '-rf.js'];
    const files = {
      'eslint.config.mjs': 'export default [{ rules: { eqeqeq: "error", "no-var": "warn" } }];',
      'untouched.js': 'a == b;',
      ...Object.fromEntries(names.map((name) => [name, 'var a;\na == 1;\n'])),
    };
    assert.deepEqual(
      await placesFrom(files, { run: `${tool('eslint')} {files}` }, [...names, 'deleted.js']),
      names.toSorted().map((name) => [name, 2, 'eqeqeq', "Expected '===' and instead saw '=='"]),
    );
  });

  it('come from Mocha, one for each test, even where their number is the exit code of a missing program', async () => {
    const files = {
      'a.cjs': "for (let n = 0; n < 127; n++)\n  it(`case ${n}`, () => require('assert').equal(n, -1));\n",
    };
    const places = await placesFrom(files, { run: `${tool('mocha')} a.cjs` });
    assert.equal(places.length, 127);
    assert.deepEqual(places[5], ['a.cjs', 2, undefined, 'case 5: 5 == -1 (expected -1, actual 5)']);
  });

  it('come from node:test behind npm test', async () => {
    const files = {
      'package.json': { scripts: { test: 'node --test' } },
      'a.test.cjs': "require('node:test')('is #1', () => {\n  require('assert').equal(1, 2, 'too few');\n});\n",
    };
    assert.deepEqual(await placesFrom(files, { run: 'npm test' }), [
      ['a.test.cjs', 2, undefined, 'is #1: too few (expected 2, actual 1)'],
    ]);
  });

  it('are in the folder that the command changes to', async () => {
    const run = 'cd web && echo "a.c:3:7: error: no semicolon" && false';
    assert.deepEqual(await placesFrom({ 'a.c': '', 'web/a.c': '' }, { run }), [
      ['web/a.c', 3, undefined, 'no semicolon'],
    ]);
  });

  it('come from file:line output, for files that exist', async () => {
    const run = 'echo "a.c:3:7: error: no semicolon"; echo "12:30:01 started"; echo "gone.c:1: x"; false';
    assert.deepEqual(await placesFrom({ 'a.c': '' }, { run }), [['a.c', 3, undefined, 'no semicolon']]);
  });

  it('are the most telling lines of any other output', async () => {
    const run = 'echo starting; echo "Error: 0 rows were stored"; echo bye; false';
    assert.deepEqual(await placesFrom({}, { run }), [[null, null, undefined, 'Error: 0 rows were stored']]);
  });

  it('are none where the command passes', async () => {
    assert.deepEqual(await placesFrom({ 'a.c': '' }, { run: 'echo "a.c:3: a remark"' }), []);
  });
});
