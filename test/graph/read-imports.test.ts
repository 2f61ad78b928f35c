import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { REPOSITORY } from '../../scripts/tool-cache';
import { readImports } from '../../src/graph/read-imports';

async function importsOf(file: string, ...lines: string[]): Promise<string[]> {
  const imports = await readImports(file, lines.join('\n'));
  return imports.map(({ line, specifier, member }) => [line, specifier, member ?? []].flat().join(' '));
}

describe('reading imports', () => {
  it('finds the type of a module among the members of an interface', async () => {
    const lines = [
      'export interface Options {',
      '  traces?: Traces',
      "  spy?: typeof import('@shop/spy')",
      '  root: string',
      '}',
    ];
    assert.deepEqual(await importsOf('a.ts', ...lines), ['3 @shop/spy']);
  });

  it("finds Go's imports past a comment that looks like a declaration", async () => {
    const lines = [
      'package a',
      'import "b"',
      '/*',
      'const int c = 1;',
      '*/',
      'import (',
      '\t"C"',
      '\td "e"',
      ')',
      'func f() {}',
    ];
    assert.deepEqual(await importsOf('a.go', ...lines), ['2 b', '7 C', '8 e']);
  });

  it('finds every form in TypeScript', async () => {
    const found = await importsOf(
      'a.ts',
      "import a, { b } from './a';",
      'import type {',
      '  C,',
      '} from /* why */ "./c"',
      "import './d'; export * as e from './e'; export type { F } from './f';",
      "import g = require('./g');",
      "const h = await import(`./h`), i = require('./i') as typeof import('./j');",
      "import k from './k.json' with { type: 'json' };",
    );
    assert.deepEqual(found, [
      '1 ./a',
      '2 ./c',
      '5 ./d',
      '5 ./e',
      '5 ./f',
      '6 ./g',
      '7 ./h',
      '7 ./i',
      '7 ./j',
      '8 ./k.json',
    ]);
  });

  it('reads the last import whole, wherever it is', async () => {
    const filler = 'run();\n'.repeat(500);
    for (const last of ["require(\n'./b')", "import(/* why\n\n */\n'./b')", "import // why\n\n\n'./b'"]) {
      const found = await readImports('a.js', `import './a';\n${filler}${last};\n${filler}`);
      assert.deepEqual(
        found.map(({ specifier }) => specifier),
        ['./a', './b'],
      );
    }
    assert.deepEqual(await importsOf('a.js', '/*', "import './no';", filler, '*/'), []);
  });

  it('finds none in comments, strings, patterns, markup or names that are worked out', async () => {
    const found = await importsOf(
      'a.tsx',
      "// import a from './a'",
      "/* require('./b') */",
      `const c = "import c from './c'", d = \`require('./d')\`, e = /import('e')/;`,
      'const f = <p title="x">import f from \'./f\'</p>;',
      "loader.require('./g'); Buffer.from('./h'); import(`./${i}`); require('./j/' + name);",
    );
    assert.deepEqual(found, []);
  });

  it('reads syntax that the grammar does not know', async () => {
    const found = await importsOf(
      'a.ts',
      "export { A, type B, type C, } from './a';",
      "export type * as b from './b';",
    );
    assert.deepEqual(found, ['1 ./a', '2 ./b']);
  });

  it('reads on past a half-written line', async () => {
    assert.deepEqual(await importsOf('a.js', 'const a = {;', "import b from './b';", "require('./c');"), [
      '2 ./b',
      '3 ./c',
    ]);
  });

  it("agrees with TypeScript on this project's commands", async () => {
    const folder = path.join(REPOSITORY, 'src/terminal');
    for (const name of readdirSync(folder).filter((each) => each.endsWith('.ts'))) {
      const text = readFileSync(path.join(folder, name), 'utf8');
      assert.deepEqual(
        (await readImports(name, text)).map(({ specifier }) => specifier),
        ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName),
      );
    }
  });

  it('finds every form in Python, and none in text', async () => {
    const found = await importsOf(
      'a.py',
      '"""',
      'import no',
      '"""',
      'import a.b as c, d  # import no',
      'from ..e import (f as g,  # h, i',
      '    j,)',
      'def k():',
      '    from . import l',
      '    importlib.import_module("m.n")',
      'from o \\',
      '  import *',
    );
    assert.deepEqual(found, ['4 a.b', '4 d', '5 ..e f', '5 ..e j', '8 . l', '9 m.n', '10 o *']);
  });

  it('finds every form in Go, and none in text', async () => {
    const found = await importsOf(
      'a.go',
      'package a',
      'import "b"',
      'import (',
      '\tc "x/c"',
      '\t// "no"',
      '\t_ `x/d`; . "x/e"',
      ')',
      'var f = `import "no"`',
    );
    assert.deepEqual(found, ['2 b', '4 x/c', '6 x/d', '6 x/e']);
  });
});
