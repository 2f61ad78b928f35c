import assert from 'node:assert/strict';
import path from 'node:path';
import { REPOSITORY } from '../../../scripts/tool-cache';
import { autofixCommand } from '../../../src/checks/output/autofix';
import { runCheck } from '../../../src/checks/run-check';
import { type CheckDraft, checkSchema } from '../../../src/checks/schema';
import type { Finding } from '../../../src/project/finding';
import { quoteForSh } from '../../../src/shell/quote';
import { Scratch } from '../../support/scratch';

const commandFor = (check: CheckDraft, finding: Partial<Finding>) =>
  autofixCommand(checkSchema.parse(check), { source: 'it', path: 'a.x', line: 1, message: '', fix: '', ...finding });

describe("a tool's own fix", () => {
  const cases: [run: string, tool: string, code: string, command: string | undefined][] = [
    ['npx --no-install eslint {files}', 'eslint', 'semi', 'npx --no-install eslint --fix a.x'],
    ['tsc && pnpm eslint . --max-warnings 0 -c lint.js', 'eslint', 'semi', 'pnpm eslint --fix -c lint.js a.x'],
    ['npx @biomejs/biome ci --reporter=sarif .', 'biome', 'format', 'npx @biomejs/biome check --write a.x'],
    [
      '.venv/bin/python -m ruff check --select=F .',
      'ruff',
      'F401',
      '.venv/bin/python -m ruff check --fix --select F a.x',
    ],
    ['uv run ruff check && uv run ruff format --check', 'ruff', 'F401', 'uv run ruff check --fix a.x'],
    ['uv run ruff check && uv run ruff format --check', 'ruff', 'unformatted', 'uv run ruff format a.x'],
    ['npm run lint', 'eslint', 'semi', undefined],
    ['cd web && eslint .', 'eslint', 'semi', undefined],
    ['sudo eslint .', 'eslint', 'semi', undefined],
    ['docker run image eslint .', 'eslint', 'semi', undefined],
    ['eslint --unknown-flag x .', 'eslint', 'semi', undefined],
    ['eslint -c "$CONFIG" .', 'eslint', 'semi', undefined],
    ['eslint -c a.js web; eslint -c b.js api', 'eslint', 'semi', undefined],
    ['scanner .', 'scanner', 'R1', undefined],
  ];
  for (const [run, fixableBy, code, command] of cases) {
    it(`for ${code} from ${run} is ${command ?? 'none'}`, () => {
      assert.equal(commandFor({ run }, { fixableBy, code }), command);
    });
  }

  it('is none for a finding that the tool does not call fixable', () => {
    assert.equal(commandFor({ run: 'eslint .' }, { code: 'eqeqeq' }), undefined);
  });

  it("is the check's own command where it has one, with the file's name as text", () => {
    const check = { run: 'npm run lint', cwd: 'web', autofix: 'fix "{files}"' };
    assert.equal(commandFor(check, { path: 'web/-$& (a).js' }), "fix './-$& (a).js'");
    assert.equal(commandFor(check, { path: null }), undefined);
    assert.equal(commandFor({ ...check, autofix: 'fix all' }, { path: null }), 'fix all');
  });

  it('makes the real ESLint fix that file and no other', async () => {
    const scratch = Scratch.repository({
      'web/eslint.config.mjs': 'export default [{ rules: { "prefer-const": "error" } }];',
      "web/a's.js": 'let a = 1;\n',
      'web/b.js': 'let b = 1;\n',
    });
    const run = `${quoteForSh(path.join(REPOSITORY, 'node_modules/.bin/eslint'))} .`;
    const check = checkSchema.parse({ run, cwd: 'web' });
    const [finding] = (await runCheck(scratch.project, 'lint', check, [])).findings;
    assert.ok(finding);
    await scratch.run('sh', ['-c', autofixCommand(check, finding) ?? ''], { cwd: 'web' });
    assert.deepEqual([scratch.read("web/a's.js"), scratch.read('web/b.js')], ['const a = 1;\n', 'let b = 1;\n']);
  });
});
