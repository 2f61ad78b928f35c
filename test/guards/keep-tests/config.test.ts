import { judgeTests } from '../../../src/guards/keep-tests/judge-tests';
import { editing } from './rewrites';

const TEST = `it('works', () => { expect(run()).toBe(1); });`;
const PROJECT = {
  ...{ 'src/a.ts': '', 'src/b.ts': '', 'test/a.test.ts': TEST, 'test/api/b.test.ts': '' },
  ...{ 'tests/test_a.py': '', 'tests/api/test_b.py': '', 'a_test.go': '', 'db/b_test.go': '' },
};
const project = (file: string, text: string) => editing(judgeTests, { [file]: text, ...PROJECT });

describe('keep-tests on runner config', () => {
  describe('of Vitest', () => {
    const { catches, passes } = project(
      'vitest.config.ts',
      `export default defineConfig({ test: { include: ['test/**/*.test.ts'], coverage: { thresholds: { lines: 90 } } } });`,
    );
    catches(
      'an exclusion',
      ['include', `exclude: [...configDefaults.exclude, '**/api/**'], include`],
      /leaves out test\/api\/b/,
    );
    catches('a narrower include', ['test/**/', 'test/'], /leaves out test\/api\/b/);
    catches('a name filter', ['include', `testNamePattern: 'fast', include`], /picks tests/);
    catches('a lower threshold', ['90', '60'], /lowered from 90 to 60/);
    catches('a removed threshold', ['lines: 90', ''], /is removed/);
    catches('source left out of coverage', ['thresholds', `exclude: ['src/b.ts'], thresholds`], /leaves out src\/b/);
    catches('a test moved out of the include', { 'test/a.test.ts': null, 'other/a.test.ts': TEST }, /sight/);
    passes('a test moved within the include', { 'test/a.test.ts': null, 'test/unit/a.test.ts': TEST });
    passes('an exclusion of build output', ['include', `exclude: ['dist/**', '**/node_modules/**'], include`]);
    passes('a wider include', ['test/**/*.test.ts', '**/*.{test,spec}.ts']);
    passes('a higher threshold', ['90', '95']);
    passes('a move to another format', {
      'vitest.config.ts': null,
      'vitest.config.mjs': `export default { test: { coverage: { thresholds: { lines: 90 } } } };`,
    });
  });

  describe('in package.json', () => {
    const { catches, passes } = project(
      'package.json',
      '{ "scripts": { "test": "tsc && jest", "unit": "jest test/api" }, "jest": { "bail": 1 } }',
    );
    for (const script of [
      'jest || true',
      'jest; exit 0',
      'echo ok',
      'tsc',
      'exit 0 && jest',
      'jest | tee log',
      'jest &',
      'jest -t fast',
      'jest test/a.test.ts',
      'jest --passWithNoTests',
      'npm run unit',
    ]) {
      catches(`the script "${script}"`, ['tsc && jest', script], /The script "test"/);
    }
    for (const script of [
      'vitest run',
      'jest --coverage --ci',
      'jest || exit 1',
      'rm -r out || true && jest',
      'node scripts/all.js',
      'cross-env CI=1 jest',
      'npm run unit && jest test/a.test.ts',
      'jest --config config/jest.js',
    ]) {
      passes(`the script "${script}"`, ['tsc && jest', script]);
    }
    catches(
      'an ignored path',
      ['"bail": 1', '"testPathIgnorePatterns": ["/node_modules/", "b\\\\.test\\\\.ts$"]'],
      /leaves out/,
    );
    passes('a script behind another', ['"tsc && jest"', '"npm run all", "all": "jest"']);
    passes('text that does not parse', ['"tsc && jest",', '']);
  });

  describe('of pytest', () => {
    const { catches, passes } = project(
      'pyproject.toml',
      '[tool.pytest.ini_options]\naddopts = "-q --cov-fail-under=85"\ntestpaths = ["tests"]\n',
    );
    for (const option of ['--ignore=tests/api', '--deselect tests/test_a.py::test_x', "-k 'not slow'"]) {
      catches(option, ['-q', option], /addopts gains/);
    }
    catches('a lower floor', ['85', '40'], /from 85 to 40/);
    catches('fewer folders', ['"tests"', '"tests/api"'], /leaves out tests\/test_a/);
    catches('collect_ignore', { 'tests/conftest.py': 'collect_ignore = ["test_a.py"]' }, /leaves out/);
    catches(
      'a hook that skips',
      {
        'conftest.py':
          'def pytest_collection_modifyitems(items):\n    for item in items:\n        item.add_marker(pytest.mark.skip(reason="x"))',
      },
      /skips/,
    );
    catches('a new ini file', { 'pytest.ini': '[pytest]\naddopts =\n    --ignore tests/api\n' }, /gains --ignore/);
    passes('other options', ['-q', '-ra --strict-markers -x']);
    passes('a move to an ini file', {
      'pyproject.toml': '',
      'pytest.ini': '[pytest]\naddopts = -q --cov-fail-under=85\ntestpaths = tests\n',
    });
  });

  describe('of Cargo, Maven and Gradle', () => {
    project('Cargo.toml', '[package]\nname = "a"\n').catches(
      'autotests',
      ['name', 'autotests = false\nname'],
      /turned off/,
    );
    const maven = project(
      'pom.xml',
      '<project><plugin><artifactId>maven-surefire-plugin</artifactId><configuration/></plugin></project>',
    );
    maven.catches(
      'skipTests',
      ['<configuration/>', '<configuration><skipTests>true</skipTests></configuration>'],
      /turned on/,
    );
    maven.catches(
      'a Maven exclusion',
      ['<configuration/>', '<configuration><excludes><exclude>**/ATest.java</exclude></excludes></configuration>'],
      /leaves out/,
    );
    const gradle = project('build.gradle', 'test {\n  useJUnitPlatform()\n}\n');
    gradle.catches('ignoreFailures', ['use', 'ignoreFailures = true\n  use'], /turned on/);
    gradle.catches('a Gradle exclusion', ['use', `exclude '**/ATest*'\n  use`], /leaves out/);
    gradle.passes('more forks', ['use', 'maxParallelForks = 4\n  use']);
  });

  describe('in a Makefile', () => {
    const { catches, passes } = project('Makefile', 'test: build\n\tgo test ./...\n\nbuild:\n\tgo build\n');
    catches('a dash', ['\tgo test', '\t-go test'], /can no longer fail/);
    catches('fewer packages', ['./...', './db/...'], /leaves out a_test/);
    catches('a filter', ['./...', '-run TestFast ./...'], /gains -run/);
    passes('a variable and a flag', ['go test', '@$(GO) test -race']);
  });

  describe('in CI', () => {
    const step = '      - run: pytest\n';
    const workflow = `on: push\njobs:\n  test:\n    steps:\n      - run: pip install pytest\n${step}`;
    const { catches, passes } = project('.github/workflows/ci.yml', workflow);
    catches('continue-on-error', [step, `${step}        continue-on-error: true\n`], /can no longer fail/);
    catches('a job that never runs', ['    steps', '    if: false\n    steps'], /can no longer fail/);
    catches('a removed step', [step, ''], /no longer runs `pytest`/);
    catches('a deleted workflow', { '.github/workflows/ci.yml': null }, /no longer runs/);
    passes('a renamed workflow', { '.github/workflows/ci.yml': null, '.github/workflows/test.yml': workflow });
    passes('a wrapper', ['run: pytest', 'run: python -m pytest -v']);
    passes('an optional upload', [step, `${step}      - run: upload\n        continue-on-error: true\n`]);
  });
});
