import assert from 'node:assert/strict';
import { parseConfig, readConfig } from '../../src/config/read-config';
import { agentsInUse } from '../../src/config/detect-agents';
import { detectChecks } from '../../src/setup/detect-checks';
import { type Files, Scratch } from '../support/scratch';

const UNITTEST = 'import unittest\n\nclass TestRooms(unittest.TestCase):\n    def test_a(self): pass\n';

const detect = (files: Files) => detectChecks(Scratch.folder(files).project);
const commands = (files: Files) => Object.fromEntries(detect(files).map(({ id, check }) => [id, check.run]));
const npm = (scripts: object, others: object = {}) => ({ 'package.json': { scripts, ...others } });
const tools = { ...npm({}, { devDependencies: { typescript: '5', eslint: '9' } }), 'tsconfig.json': {} };

const PROJECTS: [name: string, files: Files, checks: Record<string, string>][] = [
  [
    'npm',
    npm({ typecheck: 'tsc', lint: 'eslint .', test: 'jest --watchAll=false' }),
    { types: 'npm run typecheck', lint: 'npm run lint', tests: 'npm test' },
  ],
  ['npm without scripts', tools, { types: 'npx --no-install tsc --noEmit', lint: 'npx --no-install eslint {files}' }],
  ['pnpm', { ...tools, 'pnpm-lock.yaml': '' }, { types: 'pnpm exec tsc --noEmit', lint: 'pnpm exec eslint {files}' }],
  ['yarn', { ...npm({ test: 'jest' }), 'yarn.lock': '' }, { tests: 'yarn test' }],
  [
    'a named manager',
    { ...npm({ test: 'jest' }, { packageManager: 'pnpm@9.0.0' }), 'yarn.lock': '' },
    { tests: 'pnpm test' },
  ],
  [
    'a tsconfig that only refers to others',
    { ...npm({}, { dependencies: { typescript: '5' } }), 'tsconfig.json': { files: [], references: [{ path: 'a' }] } },
    { types: 'npx --no-install tsc --build --noEmit' },
  ],
  ['a watching test script', npm({ test: 'vitest watch', 'test:ci': 'vitest run' }), { tests: 'npm run test:ci' }],
  ['scripts that write or wait', npm({ lint: 'eslint --fix .', types: 'make-types', typecheck: 'tsc -w' }), {}],
  ["npm's placeholder", npm({ test: 'echo "Error: no test specified" && exit 1' }), {}],
  ['a broken package.json', { 'package.json': '{ "scripts": ' }, {}],
  [
    'uv',
    { 'pyproject.toml': '[tool.mypy]\n[tool.ruff]\n[tool.pytest.ini_options]\n', 'uv.lock': '' },
    { types: 'uv run mypy .', lint: 'uv run ruff check --output-format concise {files}', tests: 'uv run pytest' },
  ],
  ['Poetry', { 'pytest.ini': '', 'poetry.lock': '' }, { tests: 'poetry run pytest' }],
  ['a virtual environment', { 'tests/test_rooms.py': '', '.venv/pyvenv.cfg': '' }, { tests: '.venv/bin/pytest' }],
  ['unittest', { 'tests/test_rooms.py': UNITTEST }, { tests: 'python3 -m unittest discover -s tests' }],
  [
    'unittest in a package',
    { 'tests/test_rooms.py': UNITTEST, 'tests/__init__.py': '', 'uv.lock': '' },
    { tests: 'uv run python -m unittest' },
  ],
  ['unittest beside a plain test', { 'test_a.py': UNITTEST, 'test_b.py': 'def test_b(): pass' }, { tests: 'pytest' }],
  ['unittest with pytest declared', { 'test_a.py': UNITTEST, 'requirements.txt': 'pytest' }, { tests: 'pytest' }],
  ['Django', { 'manage.py': 'from django.core import management' }, { tests: 'python3 manage.py test' }],
  ['frozen requirements', { 'requirements.txt': 'mypy-extensions==1.0\r\npytest==8.0\r\n' }, { tests: 'pytest' }],
  ['Go', { 'go.mod': '' }, { lint: 'go vet ./...', tests: 'go test ./...' }],
  ['Cargo', { 'Cargo.toml': '' }, { types: 'cargo check --message-format short', tests: 'cargo test' }],
  ['Maven', { 'pom.xml': '' }, { tests: 'mvn -B test' }],
  ["Maven's wrapper", { 'pom.xml': '', mvnw: '' }, { tests: './mvnw -B test' }],
  ['Gradle', { 'build.gradle': '' }, { tests: 'gradle test' }],
  ["Gradle's wrapper", { 'settings.gradle.kts': '', gradlew: '' }, { tests: './gradlew test' }],
];

describe('detecting checks', () => {
  for (const [name, files, checks] of PROJECTS) {
    it(`reads ${name} at the root`, () => {
      assert.deepEqual(commands(files), checks);
    });

    it(`reads ${name} one folder down`, () => {
      const found = detect(Object.fromEntries(Object.entries(files).map(([file, text]) => [`app/${file}`, text])));
      assert.deepEqual(
        found.map(({ id, check }) => [id, check.run, check.cwd]),
        Object.entries(checks).map(([id, run]) => [`app-${id}`, run, 'app']),
      );
    });
  }

  const layouts: [name: string, files: Files, checks: Record<string, string>][] = [
    [
      'two toolchains apart',
      { ...npm({ test: 'jest' }), 'pom.xml': '' },
      { tests: 'npm test', 'maven-tests': 'mvn -B test' },
    ],
    ['modules to their root', { 'pom.xml': '', 'core/pom.xml': '' }, { tests: 'mvn -B test' }],
    ['examples and dependencies out', { 'examples/pom.xml': '', 'vendor/go.mod': '', '.cache/go.mod': '' }, {}],
    [
      "a package to its workspace's manager",
      { 'pnpm-lock.yaml': '', 'web/package.json': { scripts: { test: 'jest' } } },
      { 'web-tests': 'pnpm test' },
    ],
  ];
  for (const [name, files, checks] of layouts) {
    it(`keeps ${name}`, () => {
      assert.deepEqual(commands(files), checks);
    });
  }

  it("reads a workspace's packages where the root has no checks", () => {
    const { project } = Scratch.folder({
      'package.json': { workspaces: ['packages/*'] },
      'packages/ui/package.json': { scripts: { test: 'mocha' } },
    });
    assert.deepEqual(
      detectChecks(project).map(({ id, check }) => [id, check.cwd]),
      [['packages-ui-tests', 'packages/ui']],
    );
  });

  it('gives checks that the config takes, whatever a folder is called', () => {
    const found = detect({ 'My App (old)/go.mod': '', '予約/Cargo.toml': '' });
    const checks = Object.fromEntries(found.map(({ id, check }) => [id, check]));
    const config = parseConfig(JSON.stringify({ version: 1, checks }));
    assert.deepEqual([config.problems, config.checks.size], [[], 4]);
  });

  const related: [script: string, run: string | undefined][] = [
    ['vitest run', 'npx --no-install vitest related --run {files}'],
    ['jest', 'npx --no-install jest --findRelatedTests {files}'],
    ['mocha', 'npx --no-install mocha {files}'],
    ['node --test', 'node --test {files}'],
    ['make test', undefined],
  ];
  for (const [test, run] of related) {
    it(`knows the related-tests form of ${test}`, () => {
      assert.deepEqual(
        detect(npm({ test })).map((candidate) => candidate.related?.run),
        [run],
      );
    });
  }
});

describe('detecting agents', () => {
  const cases: [name: string, files: Files, agents: string[]][] = [
    ['the config', { '.misslog/config.json': { version: 1, agents: ['codex'] }, 'CLAUDE.md': '' }, ['codex']],
    ['the project', { '.kiro/steering/a.md': '', 'CLAUDE.md': '', '~/.cursor/hooks.json': '' }, ['kiro', 'claude']],
    ['the home', { '.github/workflows/ci.yml': '', '~/.gemini/settings.json': '' }, ['gemini']],
    ['nowhere', {}, []],
  ];
  for (const [name, files, agents] of cases) {
    it(`takes them from ${name}`, () => {
      const { project } = Scratch.folder(files);
      assert.deepEqual(agentsInUse(project, readConfig(project)), agents);
    });
  }
});
