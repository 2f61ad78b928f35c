import assert from 'node:assert/strict';
import fc from 'fast-check';
import { ImportGraph } from '../../src/graph/import-graph';
import { readImports } from '../../src/graph/read-imports';
import { isInProject } from '../../src/graph/source-tree';
import { scriptOf } from '../../src/impact/components';
import { mutated } from '../support/mutated';

const PIECES = [
  'import ',
  'from ',
  'require(',
  '"',
  "'",
  '`',
  '(',
  ')',
  '/*',
  '*/',
  '//',
  '#',
  '\n',
  '..',
  '/',
  '{',
  '}',
];
const SOURCES = {
  'a.ts': "import { b } from './b';\n// import 'no';\nexport * from '@/c';\nconst d = require('../d');\n",
  'a.py': 'import os, shop.cart as cart\nfrom . import (\n    b,  # c\n)\nimportlib.import_module("shop.tax")\n',
  'a.go': 'package a\n\nimport (\n\t"fmt"\n\tb "example.com/shop/b"\n)\n\nfunc main() {}\n',
};
const RUNS = { numRuns: 80 };

const graphOf = (files: Record<string, string>) =>
  new ImportGraph({
    read: (file) => new Map(Object.entries(files)).get(file),
    files: () => Promise.resolve(Object.keys(files)),
  });

describe('reading imports from any text', () => {
  for (const [file, sample] of Object.entries(SOURCES)) {
    it(`gives lines of ${file} in order`, () =>
      fc.assert(
        fc.asyncProperty(mutated(sample, PIECES), async (text) => {
          const lines = [1, ...(await readImports(file, text)).map(({ line }) => line), text.split('\n').length];
          assert.deepEqual(
            lines,
            lines.toSorted((a, b) => a - b),
          );
        }),
        RUNS,
      ));
  }

  it("moves no line of a component's script", () => {
    const sample = '<template>\n<!-- <script> -->\n</template>\n<script lang="ts"\n src="./a">\nMARK\n</script>\n';
    const lineOfMark = (text: string) => text.split('\n').findIndex((line) => line.includes('MARK'));
    fc.assert(
      fc.property(
        mutated(sample, ['<script>', '</script>', '<!--', '-->', '"', '\n', '---\n']),
        fc.constantFrom('a.vue', 'a.astro'),
        (text, file) => {
          assert.ok([-1, lineOfMark(text)].includes(lineOfMark(scriptOf(file, text))));
        },
      ),
    );
  });
});

describe('resolving imports under any manifest', () => {
  const MANIFESTS = {
    'tsconfig.json': '{"extends":"./tsconfig.json","compilerOptions":{"baseUrl":".","paths":{"@/*":["./src/*"]}}}',
    'package.json': '{"name":"@","workspaces":[],"exports":{"./*":{"import":"./dist/*.js"}},"imports":{"#a":"./a"}}',
    'go.mod': 'module example.com/shop\n\nrequire example.com/shop/v2 v2.0.0\n',
    'pyproject.toml': '[project]\ndependencies = [\n  "shop>=1",\n]\n',
  };

  it('never leads outside the project', () => {
    const pieces = ['"', '*', '../', '/', '[', ']', 'null', '"__proto__"', '$&', '${configDir}'];
    const texts = Object.entries(MANIFESTS).map(([name, text]) => [name, mutated(text, pieces)] as const);
    return fc.assert(
      fc.asyncProperty(fc.record(Object.fromEntries(texts)), async (manifests) => {
        const graph = graphOf({ ...SOURCES, ...manifests, 'src/c.ts': '', 'b/b.go': '' });
        const found = await Promise.all(Object.keys(SOURCES).map((file) => graph.dependenciesOf(file)));
        assert.ok(found.flat().every(({ target }) => target.files.every(isInProject)));
      }),
      RUNS,
    );
  });

  it('takes one that nests without end, or is one long word, for one that says nothing', async () => {
    const graph = graphOf({
      ...SOURCES,
      'b.ts': '',
      'tsconfig.json': '['.repeat(50_000),
      'package.json': `{"name":"@","exports":${'['.repeat(2000)}${']'.repeat(2000)}}`,
      'go.mod': `module example.com/shop\n${'a'.repeat(1_000_000)}`,
    });
    const existing = async (file: string) => (await graph.dependenciesOf(file)).map(({ target }) => target.exists);
    assert.deepEqual([await existing('a.ts'), await existing('a.go')], [[true], [false]]);
  });
});
