// Lists the changes to some source files that no test notices, by `misslog drift mutation-score` on a scratch copy.
// Usage: npm run build && npx tsx scripts/mutate.ts [--constants] [--report FILE] SOURCE... [TEST...]
// Each is a folder or a file, and a source may name its lines (`src/a/b.ts:10-60`). By default the tests are those in
// the folders that mirror the sources. `--constants` adds the code that runs at load, which costs a process a mutant.
// Property tests get 20 runs each, so a mutant that is listed may yet fail the real suite.
// Leave out code that ends processes or removes whole folders: its mutants run for real.
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { BuildOptions } from 'esbuild';
import { quoteForSh } from '../src/shell/quote';
import { programsOf } from '../test/drift/measuring';
import { mochaHooks as isolation } from '../test/support/isolation';
import { Scratch } from '../test/support/scratch';
import { BUNDLE_OPTIONS } from './bundle-options';
import { REPOSITORY } from './tool-cache';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { constants: { type: 'boolean' }, report: { type: 'string' } },
});
const isFolder = (name: string) => !/\.ts(?::|$)/.test(name);
const filesOf = (name: string) =>
  isFolder(name)
    ? readdirSync(path.join(REPOSITORY, name), { recursive: true, encoding: 'utf8' })
        .filter((file) => file.endsWith('.ts'))
        .map((file) => path.posix.join(name, file))
        .sort()
    : [name.replace(/:.*/, '')];

const sources = positionals.filter((name) => name.startsWith('src/'));
const named = positionals.filter((name) => name.startsWith('test/'));
if (sources.length === 0) throw new Error('Name a folder or a file in src/.');
const mirrors = sources.map((name) => (isFolder(name) ? name : path.dirname(name)).replace('src', 'test'));
const tests = (named.length > 0 ? named : mirrors).flatMap(filesOf).filter((file) => file.endsWith('.test.ts'));

// The sources load first, or a lazy module's constants would pass for code that a test runs. A test that starts the
// built command is left out, as it would see no mutant. No test gets what an earlier one has read.
const entry = `
  import { mochaHooks } from '../test/support/isolation';
  import { RecentlyRead } from '../src/project/recently-read';
  ${[...new Set([...sources.flatMap(filesOf), ...tests])].map((file) => `import '../${file}';`).join('\n')}
  const { get } = RecentlyRead.prototype;
  RecentlyRead.prototype.get = function (...args) {
    if (this.home !== process.env.HOME) Object.assign(this, new RecentlyRead(this.maxLength), { home: process.env.HOME });
    return get.apply(this, args);
  };
  before(mochaHooks.beforeAll);
  beforeEach(mochaHooks.beforeEach);
  beforeEach(function () { if (/[.](?:json|misslog)[(]/.test(this.currentTest.body)) this.skip(); });
  after(mochaHooks.afterAll);`;
const fastCheck = JSON.stringify(fileURLToPath(import.meta.resolve('fast-check')));
const fewerRuns = `
  import fc from ${fastCheck};
  export * from ${fastCheck};
  export default { ...fc, assert: (property) => fc.assert(property, { numRuns: 20, endOnFailure: true }) };`;
const bundling = {
  ...BUNDLE_OPTIONS,
  stdin: { contents: entry, resolveDir: 'scripts' },
  // What a mutant of an `import()` asks for.
  external: [''],
  alias: { 'fast-check': './scripts/fewer-runs.js' },
  outfile: 'scripts/tests.mjs',
  format: 'esm',
  banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
} satisfies BuildOptions;
// Stryker puts a switch around the name in an `import()`, which hides it from esbuild. It goes around the call instead.
const bundler = String.raw`
  const switched = /import\((stryMutAct\S+) \? "" : \((stryCov\S+) ('[^']+')\)\)/g;
  const load = ({ path }) => ({
    contents: require('node:fs').readFileSync(path, 'utf8').replace(switched, '($1 ? import("") : ($2 import($3)))'),
    loader: 'ts',
  });
  const plugins = [{ name: 'imports', setup: (build) => build.onLoad({ filter: /\.ts$/ }, load) }];
  require('esbuild').build({ ...${JSON.stringify(bundling)}, plugins }).catch(() => process.exit(1));`;

// The bundle is loaded once. Stryker switches the mutants in it, and runs only the tests that reach each.
const config = {
  mutate: sources.map((name) => (isFolder(name) ? path.posix.join(name, '**/*.ts') : name)),
  buildCommand: 'node scripts/bundle-tests.cjs',
  testRunner: 'mocha',
  mochaOptions: { spec: [bundling.outfile], 'no-config': true },
  ignoreStatic: !values.constants,
  tsconfigFile: 'none',
  disableTypeChecks: false,
  concurrency: 1,
  // A timeout counts as caught, so a busy machine must not cause one.
  timeoutMS: 12_000,
};

const stryker = path.join(await programsOf('@stryker-mutator/mocha-runner', '9.0.1'), 'stryker');
// Misslog deletes Stryker's report once it has read it. It lies beside the config, which is the second argument.
const keep = values.report ? `&& cp "$(dirname "$2")/mutation.json" ${quoteForSh(path.resolve(values.report))}` : '';

isolation.beforeAll();
try {
  const copy = Scratch.repository({
    'stryker.config.json': config,
    'scripts/bundle-tests.cjs': bundler,
    'scripts/fewer-runs.js': fewerRuns,
  });
  copy.write({ 'node_modules/.bin/stryker': `#!/bin/sh\n${quoteForSh(stryker)} "$@" ${keep}\n` }, 0o755);
  for (const name of ['src', 'test', 'scripts', 'dist', 'package.json', 'tsconfig.json'])
    cpSync(path.join(REPOSITORY, name), copy.path(name), { recursive: true });
  for (const name of readdirSync(path.join(REPOSITORY, 'node_modules')).filter((each) => !each.startsWith('.')))
    symlinkSync(path.join(REPOSITORY, 'node_modules', name), copy.path(`node_modules/${name}`));
  const { stdout, stderr, exitCode } = await copy.misslog('drift', 'mutation-score', '--all');
  console.log(stdout, stderr);
  process.exitCode = exitCode;
} finally {
  isolation.afterAll();
}
