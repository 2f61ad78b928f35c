import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { Scratch } from '../support/scratch';
import { CONFIG, install, programsOf, shown, take } from './measuring';
import { MUTATION_REPORT, MUTATION_SAMPLE } from './mutation-sample';

/** The first use installs a tool. */
const PATIENCE_MS = 600_000;

const TOTAL = `export function total(items) {
  let sum = 0;
  for (const item of items) {
    if (item.price > 0 && item.count > 0) {
      sum += item.price * item.count;
    } else {
      sum -= item.refund ?? 0;
    }
  }
  return Math.round(sum * 100) / 100;
}
`;
const UNTIDY = {
  '.gitignore': 'node_modules\ndist\n',
  'package.json': { name: 'shop', type: 'module', main: 'src/index.js', dependencies: { left: '1.0.0' } },
  'src/index.js': "import { total } from './a.js';\nimport 'unlisted';\ntotal([]);\n",
  'src/a.js': `${TOTAL}export const spare = 1;\n`,
  'src/b.js': TOTAL,
  'dist/a.js': TOTAL,
  'node_modules/other/a.js': TOTAL,
};

describe('drift with the real tools', function () {
  this.timeout(PATIENCE_MS);

  it('counts what knip finds unused, and nothing where knip fails', async () => {
    const scratch = await install(Scratch.repository(UNTIDY), 'knip', '6.56.0');
    assert.deepEqual(shown(await take(scratch, 'dead-code')), [
      'package.json:6: Nothing uses the dependency "left".',
      'src/a.js:12: Nothing uses the export "spare".',
      'src/b.js: Nothing uses this file.',
    ]);
    const { value, reason } = await take(scratch.write({ 'knip.json': '{ "entry": 1 }' }), 'dead-code');
    assert.deepEqual([value, reason], [null, 'knip failed with exit code 2']);
  });

  for (const version of ['4.0.5', '5.4.3']) {
    it(`counts the duplicates of jscpd ${version} in the project's own files`, async () => {
      const scratch = await install(
        Scratch.repository({ ...UNTIDY, 'test/fixtures/a.js': TOTAL, '.jscpd.json': { threshold: 0 } }),
        'jscpd',
        version,
      );
      assert.deepEqual(shown(await take(scratch, 'duplicates')), ['src/b.js:1: Repeats 11 lines from src/a.js:1.']);
      assert.equal(scratch.git('status', '--porcelain'), '');
      assert.equal((await take(scratch.write({ 'src/b.js': '' }), 'duplicates')).value, 0);
    });
  }

  it('reads the recorded report of StrykerJS', async () => {
    const replay = `
import { copyFileSync } from 'node:fs';
const { default: config } = await import(process.argv[3]);
if (!config.inPlace && config.commandRunner) copyFileSync(${JSON.stringify(MUTATION_REPORT)}, config.jsonReporter.fileName);`;
    const scratch = Scratch.folder(MUTATION_SAMPLE)
      .write({ 'replay.mjs': replay })
      .write({ 'node_modules/.bin/stryker': '#!/bin/sh\nexec node replay.mjs "$@"' }, 0o755);
    const taken = await take(scratch, 'mutation-score');
    assert.deepEqual([taken.value, taken.better], [80, 'higher']);
    assert.deepEqual(shown(taken), ['src/age.js:2: No test fails with `age > 18` here. (EqualityOperator)']);
  });

  it('says why a tool gave no number', async () => {
    const scratch = Scratch.folder({ [CONFIG]: { drift: { duplicates: { timeout: 0.1 } } } });
    const reasonOf = async (id: string) => {
      const { value, reason } = await take(scratch, id);
      assert.equal(value, null);
      return reason;
    };
    assert.equal(await reasonOf('dead-code'), 'knip is not installed');
    assert.equal(await reasonOf('mutation-score'), 'StrykerJS is not installed');
    assert.equal(await reasonOf('old-dependencies'), 'there is no package.json');
    scratch.write(
      { 'node_modules/.bin/knip': '#!/bin/sh\necho {}', 'node_modules/.bin/jscpd': '#!/bin/sh\nsleep 600' },
      0o755,
    );
    assert.equal(await reasonOf('dead-code'), 'the report of knip could not be read');
    assert.equal(await reasonOf('duplicates'), 'timed out after 0.1 s');
    scratch.write({ 'package.json': UNTIDY['package.json'], 'yarn.lock': '__metadata:\n  version: 8\n' });
    assert.equal(await reasonOf('old-dependencies'), 'Yarn 2 and later cannot list them');
    const bare = await take(Scratch.folder({ 'package.json': UNTIDY['package.json'] }), 'old-dependencies');
    assert.equal(bare.reason, 'the dependencies are not installed');
  });

  describe('against a registry', () => {
    const OLD = 'package.json:4: left is at 1.0.0, and 2.0.0 is out.';
    let isDown = false;
    const registry = createServer((request, response) => {
      const name = request.url?.slice(1);
      const versions = ['1.0.0', '2.0.0'].map(
        (version) => [version, { name, version, dist: { tarball: url() } }] as const,
      );
      response.writeHead(isDown ? 500 : 200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ name, 'dist-tags': { latest: '2.0.0' }, versions: Object.fromEntries(versions) }));
    });
    const url = () => `http://127.0.0.1:${(registry.address() as AddressInfo).port}/`;
    const project = (files: object = {}) =>
      Scratch.folder({
        'package.json': { name: 'shop', dependencies: { left: '1.0.0' }, devDependencies: { fresh: '2.0.0' } },
        'node_modules/left/package.json': { name: 'left', version: '1.0.0' },
        'node_modules/fresh/package.json': { name: 'fresh', version: '2.0.0' },
        ...files,
      });
    const putOnPath = async (name: string, version: string) => {
      process.env.PATH = [await programsOf(name, version), process.env.PATH].join(path.delimiter);
    };
    before(() => once(registry.listen(0, '127.0.0.1'), 'listening'));
    beforeEach(() => {
      isDown = false;
      Object.assign(process.env, { npm_config_registry: url(), YARN_REGISTRY: url() });
    });
    after(() => registry.close());

    it('asks npm, and does not take its failure for a package', async () => {
      const scratch = project();
      isDown = true;
      const { value, reason } = await take(scratch, 'old-dependencies');
      assert.deepEqual([value, reason], [null, 'npm outdated failed with exit code 1']);
      isDown = false;
      assert.deepEqual(shown(await take(scratch, 'old-dependencies')), [OLD]);
    });

    it('asks pnpm in a project of pnpm', async () => {
      await putOnPath('pnpm', '10.18.0');
      const locked = (version: string) => ({ specifier: version, version });
      const lock = {
        lockfileVersion: '9.0',
        importers: { '.': { dependencies: { left: locked('1.0.0') }, devDependencies: { fresh: locked('2.0.0') } } },
        packages: {
          'left@1.0.0': { resolution: { integrity: 'a' } },
          'fresh@2.0.0': { resolution: { integrity: 'b' } },
        },
        snapshots: { 'left@1.0.0': {}, 'fresh@2.0.0': {} },
      };
      assert.deepEqual(shown(await take(project({ 'pnpm-lock.yaml': lock }), 'old-dependencies')), [OLD]);
    });

    it('asks Yarn in a project of Yarn', async () => {
      await putOnPath('yarn', '1.22.22');
      const locked = (name: string, version: string) =>
        `${name}@${version}:\n  version "${version}"\n  resolved "${url()}"\n`;
      const scratch = project({ 'yarn.lock': locked('left', '1.0.0') + locked('fresh', '2.0.0') });
      assert.deepEqual(shown(await take(scratch, 'old-dependencies')), [OLD]);
    });
  });
});
