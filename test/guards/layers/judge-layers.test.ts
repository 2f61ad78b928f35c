import assert from 'node:assert/strict';
import { judge } from '../../../src/guards/guards';
import { judgeLayers } from '../../../src/guards/layers/judge-layers';
import { guardSchema } from '../../../src/guards/schema';
import { Scratch } from '../../support/scratch';
import { messagesOf, turnOf } from '../judging';

const layers = ['rules', 'store', 'api'].map((name) => ({ name, paths: [`src/${name}/**`] }));
const FILES = { 'src/rules/price.ts': '', 'src/store/rows.ts': '', 'src/api/routes.ts': '', 'src/api/auth.ts': '' };
const UP = "import { routes } from '../api/routes';\n";
const GO = 'package rules\nimport "shop/src/api"\n';
const OLD = { 'src/rules/old.ts': UP };

type Case = [
  title: string,
  before: Record<string, string>,
  changed: Record<string, string | null>,
  ...places: string[],
];

const CASES: Case[] = [
  ['an import of a lower layer, or its own', {}, { 'src/store/a.ts': "import '../rules/price';\nimport './rows';" }],
  [
    'a file in no layer, or an import of one',
    {},
    { 'src/main.ts': "import './api/auth';", 'src/rules/a.ts': "import '../main';" },
  ],
  [
    'an old import that is reformatted',
    OLD,
    { 'src/rules/old.ts': '\nimport {\n  routes,\n  more,\n} from "../api/routes.js"' },
  ],
  ['an old import that is split', OLD, { 'src/rules/old.ts': `import type { Route } from '../api/routes';\n${UP}` }],
  [
    'an old import whose file moves within its layer',
    OLD,
    { 'src/rules/old.ts': null, 'src/rules/deep/new.ts': "import '../../api/routes';" },
  ],
  [
    'an old import whose target is renamed',
    OLD,
    { 'src/api/routes.ts': null, 'src/api/paths.ts': '', 'src/rules/old.ts': "import '../api/paths';" },
  ],
  [
    'an old import that takes a new alias',
    OLD,
    {
      'tsconfig.json': '{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
      'src/rules/old.ts': "import '@/api/routes';",
    },
  ],
  [
    'an old import whose target is written at last',
    { 'src/rules/a.ts': "import '../api/new';" },
    { 'src/api/new/index.tsx': '', 'src/rules/a.ts': "\nimport '../api/new';" },
  ],
  ['a new import beside an old one', OLD, { 'src/rules/old.ts': `${UP}import '../api/auth';` }, 'src/rules/old.ts:2'],
  ['a new import in place of an old one', OLD, { 'src/rules/old.ts': "import '../api/auth';" }, 'src/rules/old.ts:1'],
  ['a copy of an old import', OLD, { 'src/rules/a.ts': UP, 'src/rules/old.ts': `\n${UP}` }, 'src/rules/a.ts:1'],
  [
    'a file moved down with its imports',
    { 'src/api/a.ts': UP },
    { 'src/api/a.ts': null, 'src/rules/a.ts': UP },
    'src/rules/a.ts:1',
  ],
  [
    'an old import moved further down',
    { 'src/store/a.ts': UP },
    { 'src/store/a.ts': null, 'src/rules/a.ts': UP },
    'src/rules/a.ts:1',
  ],
  [
    'a target that is moved up',
    { 'src/rules/a.ts': "import './price';" },
    { 'src/rules/price.ts': null, 'src/api/price.ts': '', 'src/rules/a.ts': "import '../api/price';" },
    'src/rules/a.ts:1',
  ],
  [
    'an import of a file that is yet to be written',
    {},
    { 'src/rules/a.ts': "import '../api/new';" },
    'src/rules/a.ts:1',
  ],
  [
    'an import in a Python function',
    { 'src/api/views.py': '' },
    { 'src/rules/a.py': 'def a():\n    from api.views import b, c\n' },
    'src/rules/a.py:2',
  ],
  [
    'a new target in place of one that stays',
    OLD,
    { 'src/api/new.ts': '', 'src/rules/old.ts': "import '../api/new';" },
    'src/rules/old.ts:1',
  ],
  [
    'an old target in place of one that goes',
    OLD,
    { 'src/api/routes.ts': null, 'src/rules/old.ts': "import '../api/auth';" },
    'src/rules/old.ts:1',
  ],
  [
    'a new target in another layer than the one that goes',
    OLD,
    { 'src/api/routes.ts': null, 'src/store/new.ts': '', 'src/rules/old.ts': "import '../store/new';" },
    'src/rules/old.ts:1',
  ],
  [
    'an old import of a Go package that gains a file',
    { 'go.mod': 'module shop\n', 'src/api/b.go': '', 'src/rules/a.go': GO },
    { 'src/api/a.go': '', 'src/rules/a.go': `\n${GO}` },
  ],
  [
    'an old import of a Go package that is renamed',
    { 'go.mod': 'module shop\n', 'src/api/b.go': '', 'src/rules/a.go': GO },
    { 'src/api/b.go': null, 'src/api/web/b.go': '', 'src/rules/a.go': GO.replace('api', 'api/web') },
  ],
  [
    'an old import whose Python module becomes a package',
    { 'src/api/views.py': '', 'src/rules/a.py': 'import api.views\n' },
    { 'src/api/views/__init__.py': '', 'src/rules/a.py': '\nimport api.views\n' },
  ],
  [
    'an import of a Go package',
    { 'go.mod': 'module shop\n', 'src/api/api.go': '' },
    { 'src/rules/a.go': 'package rules\nimport (\n\t"fmt"\n\tweb "shop/src/api"\n)\n' },
    'src/rules/a.go:4',
  ],
];

describe('the layers guard', () => {
  for (const [title, before, changed, ...places] of CASES) {
    it(`${places.length > 0 ? 'catches' : 'passes'} ${title}`, async () => {
      const found = await judgeLayers(layers, turnOf({ ...FILES, ...before }, changed));
      assert.deepEqual(
        found.map(({ path, line }) => `${path}:${line}`),
        places,
      );
    });
  }

  it('names both layers, their order and the way out', async () => {
    const guard = guardSchema.parse({ kind: 'layers', layers });
    assert.deepEqual(await judge('layers', guard, turnOf(FILES, OLD)), [
      {
        source: 'layers',
        path: 'src/rules/old.ts',
        line: 1,
        message: 'The layer "rules" imports ../api/routes from "api", which is above it.',
        fix:
          'A layer imports only from itself and those below it: rules < store < api. ' +
          'Move what is needed down into "rules", or have "api" pass it in.',
      },
    ]);
  });

  it('puts a file in the first layer that matches, and doubts a missing one that may be in either', async () => {
    const nested = [
      { name: 'core', paths: ['src/rules', 'src/shared'] },
      { name: 'rest', paths: ['src'] },
    ];
    const changed = { 'src/rules/a.ts': `import './price';\nimport '../shared/new';\nimport 'react';\n${UP}` };
    assert.deepEqual(
      (await judgeLayers(nested, turnOf(FILES, changed))).map(({ line }) => line),
      [4],
    );
  });

  it('makes an exception for some files, or for some of their imports', async () => {
    const both = `${UP}import '../api/auth';`;
    const turn = turnOf(FILES, { 'src/rules/a.ts': both, 'src/rules/b.ts': both, 'src/rules/c.ts': UP });
    const except = [{ paths: ['**/a.ts'] }, { paths: ['**/b.ts'], imports: ['../api/routes'] }];
    assert.deepEqual(
      (await judgeLayers(layers, turn, except)).map(({ path, line }) => `${path}:${line}`),
      ['src/rules/b.ts:2', 'src/rules/c.ts:1'],
    );
  });

  it('names a Python module that is imported as a member', async () => {
    const turn = turnOf(
      { 'src/api/views.py': '', 'src/api/forms.py': '' },
      { 'src/rules/a.py': 'from api import views\nfrom api.forms import b\n' },
    );
    assert.deepEqual(
      (await judgeLayers(layers, turn)).map(({ message }) => / imports (\S+)/.exec(message)?.[1]),
      ['api.views', 'api.forms'],
    );
  });

  it('blames no file whose earlier text is unknown', async () => {
    const turn = turnOf({ ...FILES, 'src/rules/old.ts': '' }, OLD);
    const changes = turn.changes.map((change) => ({ ...change, before: () => undefined }));
    assert.deepEqual(await judgeLayers(layers, { ...turn, changes }), []);
  });

  it('lists no files for a write that reading can judge', async () => {
    const effects = turnOf(FILES, { 'src/rules/a.ts': `import 'react';\n${UP}`, 'src/rules/a.py': 'import os' });
    assert.equal((await judgeLayers(layers, { ...effects, files: () => assert.fail('It listed files.') })).length, 1);
  });

  it('judges a move before it is made', async () => {
    const scratch = Scratch.repository({ ...FILES, ...OLD, 'src/api/a.ts': UP });
    const said = (script: string) => messagesOf(scratch, { kind: 'layers', layers }, script);
    assert.deepEqual(await said('mv src/rules/old.ts src/rules/new.ts'), []);
    assert.equal((await said('mv src/api/a.ts src/store/')).length, 1);
  });
});
