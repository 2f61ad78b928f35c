import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import { REPOSITORY } from '../../scripts/tool-cache';
import { actionlint } from '../support/actionlint';
import { Scratch } from '../support/scratch';

const read = (file: string) => readFileSync(path.join(REPOSITORY, file), 'utf8');

describe('our own workflows', () => {
  const release = read('.github/workflows/release.yml');

  it('pass actionlint', async function () {
    this.timeout(600_000);
    const copy = Scratch.repository();
    cpSync(path.join(REPOSITORY, '.github'), copy.path('.github'), { recursive: true });
    assert.equal(await actionlint(copy), '');
  });

  it('name only test files that exist', () => {
    const named = read('.github/workflows/ci.yml').match(/test\/[\w/-]+\.test\.ts/g) ?? ['none'];
    assert.deepEqual(
      named.filter((file) => !existsSync(path.join(REPOSITORY, file))),
      [],
    );
  });

  it('use only secrets that the manual names', () => {
    const secrets = release.match(/(?<=secrets\.)\w+/g) ?? ['none'];
    assert.deepEqual(
      secrets.filter((name) => !read('docs/releasing.md').includes(`\`${name}\``)),
      [],
    );
  });

  it('release only a tag that matches the version and the changelog', async () => {
    const { jobs } = parse(release) as { jobs: { package: { steps: { name?: string; run: string }[] } } };
    const script = jobs.package.steps.find(({ name }) => name?.startsWith('Match the tag'))?.run ?? '';
    const scratch = Scratch.folder({ 'package.json': { version: '1.2.3' }, 'CHANGELOG.md': '## 1.2.3\n' });
    const exitCodeFor = async (tag: string) =>
      (await scratch.run('sh', ['-ec', script], { env: { GITHUB_REF_NAME: tag } })).exitCode;
    assert.deepEqual([await exitCodeFor('v1.2.3'), await exitCodeFor('v1.2.4')], [0, 1]);
    scratch.write({ 'CHANGELOG.md': '## 1.2.30\n' });
    assert.equal(await exitCodeFor('v1.2.3'), 1);
  });
});
