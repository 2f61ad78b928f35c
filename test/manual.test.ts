import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { REPOSITORY } from '../scripts/tool-cache';
import { deadLinks } from '../src/drift/docs/dead-links';
import { DocsTree } from '../src/drift/docs/docs-tree';

const filesIn = (folder: string) =>
  readdirSync(path.join(REPOSITORY, folder)).map((name) => path.posix.join(folder, name));

describe('the manual', () => {
  const pages = filesIn('docs').filter((file) => file.endsWith('.md'));
  // A folder that is not listed file by file would count as holding anything.
  const tree = new DocsTree(REPOSITORY, [
    ...filesIn('.').filter((name) => /^[A-Z]/.test(name)),
    ...filesIn('docs'),
    ...filesIn('media'),
  ]);
  const pageOf = (file: string) => tree.page(file) ?? assert.fail(`${file} cannot be read`);

  it('has no link to a file or a heading that is not there', () => {
    const dead = ['README.md', 'CHANGELOG.md', ...pages].flatMap((file) => {
      assert.ok(pageOf(file).anchors, `the headings of ${file} cannot be told`);
      return deadLinks(tree, file, pageOf(file)).map(({ line, message }) => `${file}:${line}: ${message}`);
    });
    assert.deepEqual(dead, []);
  });

  it('links every page from the README', () => {
    const linked = new Set(pageOf('README.md').links.map(({ target }) => target));
    assert.deepEqual(
      pages.filter((file) => !linked.has(file)),
      [],
    );
  });
});
