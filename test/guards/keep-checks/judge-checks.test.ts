import { judgeChecks } from '../../../src/guards/keep-checks/judge-checks';
import { editing } from '../keep-tests/rewrites';

const project = (file: string, text: string) =>
  editing(judgeChecks, { [file]: text, 'src/b.ts': '', 'src/old/c.ts': '', 'app/d.py': '' });

describe('keep-checks', () => {
  describe('in code', () => {
    const old = '// eslint-disable-next-line no-console\nconsole.log(1);\n';
    const { catches, passes } = project('src/a.ts', `${old}\n\nrun();\n`);
    for (const comment of [
      '// @ts-ignore',
      '// @ts-expect-error later',
      '/* eslint-disable */',
      '/* eslint eqeqeq: off */',
      '// biome-ignore lint/a: b',
      '/* c8 ignore next */',
    ]) {
      catches(comment, ['run', `${comment}\nrun`], /switches a check off/);
    }
    catches('a suppression that now covers every rule', [' no-console', ''], /eslint-disable-next-line/);
    catches('noqa', { 'a.py': 'import os  # noqa: F401\n' }, /noqa: F401/);
    catches('type: ignore', { 'a.py': 'x = f()  # type: ignore[arg-type]\n' }, /type: ignore/);
    catches('no_type_check', { 'a.py': '@typing.no_type_check\ndef f(): pass\n' }, /no_type_check/);
    catches('nolint', { 'a.go': 'package a\nvar x = f() //nolint:errcheck\n' }, /nolint/);
    catches('allow', { 'a.rs': '#[allow(dead_code)]\nfn a() {}' }, /dead_code/);
    catches('SuppressWarnings', { 'A.java': '@SuppressWarnings("unchecked") class A {}' }, /unchecked/);
    passes('a directive in a string', ['run()', `run('// @ts-ignore', \`/* eslint-disable */\`)`]);
    passes('a directive in prose', ['run', '// Never write // @ts-ignore here.\nrun']);
    passes('an edit under an old suppression', ['log(1)', 'log(2)']);
    passes('a move to another file', { 'src/a.ts': 'run();', 'src/log.ts': old });
    passes('an expected type error in a test', { 'src/a.test.ts': '// @ts-expect-error\nrun(1);' });
    passes('generated code', { 'src/api.ts': '// @generated\n/* eslint-disable */' });
  });

  describe('in tsconfig.json', () => {
    const { catches, passes } = project(
      'tsconfig.json',
      '{ "compilerOptions": { "strict": true, "noImplicitAny": true }, "include": ["src"] }',
    );
    catches('strict off', ['"strict": true', '"strict": false'], /strict is turned off/);
    catches('strict removed', ['"strict": true,', ''], /strict is removed/);
    catches('a part of strict off', ['"strict"', '"strictNullChecks": false, "strict"'], /turned off/);
    catches('an exclusion', ['"include"', '"exclude": ["src/old"], "include"'], /leaves out src\/old/);
    catches('a deleted config', { 'tsconfig.json': null }, /deleted/);
    passes('unchecked libraries', ['"strict"', '"skipLibCheck": true, "strict"']);
    passes('a flag that strict implies', [', "noImplicitAny": true', '']);
    passes('an exclusion of build output', ['"include"', '"exclude": ["dist"], "include"']);
    passes('a move to a base', {
      'tsconfig.json': '{ "extends": "./tsconfig.base.json" }',
      'tsconfig.base.json': '{ "compilerOptions": { "strict": true } }',
    });
  });

  describe('in ESLint config', () => {
    const { catches, passes } = project(
      'eslint.config.js',
      `export default [ts.configs.strict, { rules: { eqeqeq: 'error', 'no-var': ['error'] } }];`,
    );
    catches('a warning', [`eqeqeq: 'error'`, `eqeqeq: 'warn'`], /no longer an error/);
    catches('a rule turned off', ['eqeqeq', `'@ts/no-any': 'off', eqeqeq`], /turned off/);
    catches('a removed rule', [`eqeqeq: 'error',`, ''], /is removed/);
    catches('a milder preset', ['configs.strict', 'configs.recommended'], /drops the preset/);
    catches('ignores', ['{ rules', `{ ignores: ['src/old/**'] }, { rules`], /leaves out/);
    catches('globalIgnores', ['{ rules', `globalIgnores(['src/old']), { rules`], /leaves out/);
    catches('an ignore file', { '.eslintignore': 'src/b.ts\n' }, /leaves out/);
    passes('a new rule', ['eqeqeq', `curly: 'warn', eqeqeq`]);
    passes('a level as a number', [`eqeqeq: 'error'`, 'eqeqeq: 2']);
  });

  describe('in the limit of a rule', () => {
    const { catches, passes } = project('.eslintrc.json', '{ "rules": { "max-params": ["error", 4] } }');
    catches('a higher limit', ['4', '9'], /from 4 to 9/);
    catches('a warning', ['error', 'warn'], /no longer an error/);
    passes('a lower limit', ['4', '3']);
  });

  describe('in Rust attributes', () => {
    const { catches, passes } = project('src/lib.rs', '#![deny(missing_docs, clippy::panic)]\n');
    catches('a dropped denial', ['missing_docs, ', ''], /missing_docs is no longer denied/);
    catches('a warning', ['deny', 'warn'], /panic is no longer denied/);
    passes('forbid', ['deny', 'forbid']);
    passes('a move to CI', { 'src/lib.rs': '', 'ci/test.yml': 'env:\n  RUSTFLAGS: -Dwarnings\n' });
    passes('a move to another file', { 'src/lib.rs': '', 'src/main.rs': '#![deny(missing_docs, clippy::panic)]\n' });
    passes('a move to flags', {
      'src/lib.rs': '',
      '.cargo/config.toml': 'flags = ["-Dmissing-docs", "-Dclippy::panic"]\n',
    });
    catches(
      'a lint that is left only in a comment',
      ['missing_docs, ', '// not missing_docs\n'],
      /missing_docs is no longer/,
    );
    catches(
      'a dropped denial beside an edit to CI',
      { 'src/lib.rs': '', 'ci/test.yml': 'env: {}\n' },
      /panic is no longer/,
    );
    for (const file of ['notes.md', 'vendor/a/lib.rs'])
      project(file, '#![deny(missing_docs)]\n').passes(`a denial that leaves ${file}`, ['deny', 'warn']);
    passes('a deleted crate', { 'src/lib.rs': null });
    passes('a move to the manifest', {
      'src/lib.rs': '',
      'Cargo.toml': '[lints]\nrust.missing_docs = "deny"\nclippy.panic = "deny"\n',
    });
  });

  describe('in pre-commit hooks', () => {
    const { catches, passes } = project('.pre-commit-config.yaml', 'repos:\n- hooks:\n  - { id: ruff }\n');
    catches('an exclusion', ['ruff', 'ruff, exclude: ^app/'], /leaves out app/);
    catches('a manual stage', ['ruff', 'ruff, stages: [manual]'], /gains manual/);
    catches('a hook that cannot fail', ['ruff', 'ruff, args: [--exit-zero]'], /gains --exit-zero/);
    passes('a new manual hook', ['ruff }', 'ruff }\n  - { id: mypy, stages: [manual] }']);
  });

  describe('in other config', () => {
    const python = project(
      'pyproject.toml',
      '[tool.ruff.lint]\nselect = ["E", "F", "B"]\n[tool.mypy]\nstrict = true\n',
    );
    python.catches('fewer ruff rules', [', "B"', ''], /drops B/);
    python.catches('an ignored ruff rule', ['select', 'ignore = ["F401"]\nselect'], /ignores F401/);
    python.catches('ignore_errors', ['strict', 'ignore_errors = true\nstrict'], /turned on/);
    python.passes('all ruff rules', ['"E", "F", "B"', '"ALL"']);
    project('.golangci.yml', 'linters:\n  enable: [errcheck, govet]\n').catches(
      'a dropped linter',
      ['errcheck, ', ''],
      /drops errcheck/,
    );
    project('.golangci.yml', 'run:\n  timeout: 5m\n').catches(
      'no failure',
      ['timeout: 5m', 'issues-exit-code: 0'],
      /turned off/,
    );
    project('Cargo.toml', '[lints.clippy]\nall = "deny"\n').catches('an allowed lint', ['deny', 'allow'], /turned off/);
  });

  describe('in scripts', () => {
    const { catches, passes } = project(
      'package.json',
      '{ "scripts": { "lint": "tsc && eslint . --max-warnings 0" } }',
    );
    catches('a script that cannot fail', ['warnings 0', 'warnings 0 || true'], /can no longer fail/);
    catches('a dropped type check', ['tsc && ', ''], /no longer runs `tsc`/);
    catches('more warnings', ['warnings 0', 'warnings 50'], /from 0 to 50/);
    catches('fewer files', ['eslint .', 'eslint src/old'], /leaves out/);
    passes('another linter', ['eslint . --max-warnings 0', 'biome check .']);
    passes('a cache', ['eslint .', 'eslint --cache .']);

    const script = (command: string) =>
      project('package.json', JSON.stringify({ scripts: { ci: `echo a && ${command}` } }));
    for (const command of [
      'mypy app',
      'npm run typecheck',
      'make -s check-types',
      'prettier . --check',
      'gradle spotlessCheck',
      'ruff check',
      'golangci-lint run',
      'npm run lint',
    ])
      script(command).catches(`the loss of ${command}`, [` && ${command}`, ''], /no longer runs/);
    for (const command of [
      'cat my-tsc',
      'cat eslint.log',
      'cat .eslint',
      'cat mypy.ini',
      'ruff format',
      'eslint --fix',
      'npm install eslint',
    ])
      script(command).passes(`the loss of ${command}`, [` && ${command}`, '']);
    const LAX = {
      mypy: ['--allow-untyped-defs', '--follow-imports=skip', '--disable-error-code=misc'],
      tsc: ['--strictNullChecks=false', '--noImplicitAny=false'],
      flake8: ['--ignore=E501', '--extend-ignore=E501'],
      pylint: ['--disable=all'],
      eslint: ['--rule=eqeqeq:off'],
    };
    for (const [tool, flags] of Object.entries(LAX))
      for (const flag of flags) script(tool).catches(flag, [tool, `${tool} ${flag}`], /gains/);
    script('mypy --disallow-any-expr').catches(
      'a dropped strict flag',
      [' --disallow-any-expr', ''],
      /--disallow-any-expr/,
    );
    script('pylint --fail-under=9').catches('a lower score', ['=9', '=5'], /from 9 to 5/);
  });
});
