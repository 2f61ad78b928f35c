import assert from 'node:assert/strict';
import { ImportGraph } from '../../src/graph/import-graph';
import { turnOf } from '../guards/judging';

/** Each case is a statement and the file that it leads to. A `?` marks one that does not exist. */
function resolves(title: string, importer: string, files: Record<string, string | object>, cases: [string, string?][]) {
  it(title, async () => {
    const texts = Object.entries(files).map(
      ([file, text]) => [file, typeof text === 'string' ? text : JSON.stringify(text)] as const,
    );
    for (const [statement, expected] of cases) {
      const graph = new ImportGraph(turnOf(Object.fromEntries(texts), { [importer]: statement }));
      const found = (await graph.dependenciesOf(importer)).map(
        ({ target }) => `${target.files[0]}${target.exists ? '' : '?'}`,
      );
      assert.deepEqual(found, expected ? [expected] : [], statement);
    }
  });
}

const empty = (...files: string[]) => Object.fromEntries(files.map((file) => [file, '']));
const js = (specifier: string, file?: string): [string, string?] => [`import '${specifier}';`, file];
const go = (specifier: string, file?: string): [string, string?] => [`package a\nimport "${specifier}"`, file];

describe('the import graph', () => {
  resolves(
    'follows relative paths',
    'src/a/a.ts',
    empty('src/b.tsx', 'src/c/index.js', 'src/d.mts', 'src/e.css', 'src/a.ts', 'src/a/index.ts'),
    [
      js('../b', 'src/b.tsx'),
      js('../b.js', 'src/b.tsx'),
      js('../c', 'src/c/index.js'),
      js('../d.mjs', 'src/d.mts'),
      js('../e.css?inline', 'src/e.css'),
      js('.', 'src/a/index.ts'),
      js('../new', 'src/new.ts?'),
      js('../../../outside'),
      js('../../node_modules/react'),
      js('react'),
      js('node:fs'),
    ],
  );

  resolves(
    'follows the nearest tsconfig, and what it extends',
    'web/src/a.ts',
    {
      'tsconfig.json': { compilerOptions: { paths: { '@/*': ['wrong/*'] } } },
      'web/tsconfig.json': '// With a comment.\n{ "extends": ["./tsconfig.json", "../config/base"], }',
      'config/base.json': {
        compilerOptions: {
          paths: { '@/*': ['${configDir}/src/*'], '@/ui/*': ['../gone/*', '../ui/*'], db: ['../db/main.ts'] },
        },
      },
      ...empty('web/src/b.ts', 'ui/c.ts', 'db/main.ts'),
    },
    [
      js('@/b', 'web/src/b.ts'),
      js('@/ui/c', 'ui/c.ts'),
      js('db', 'db/main.ts'),
      js('@/new', 'web/src/new.ts?'),
      js('@scope/b'),
    ],
  );

  resolves(
    'tells baseUrl from installed packages',
    'src/a.js',
    {
      'jsconfig.json': { compilerOptions: { baseUrl: 'src', paths: { '@*': ['*'] } } },
      ...empty('src/api/b.js', 'src/redux/c.js'),
    },
    [
      js('api/b', 'src/api/b.js'),
      js('@api/b', 'src/api/b.js'),
      js('api/new', 'src/api/new.js?'),
      js('redux'),
      js('lodash/get'),
      js('@angular/core'),
    ],
  );

  resolves(
    'follows a tsconfig that only refers to others',
    'src/a.ts',
    {
      'tsconfig.json': { references: [{ path: './tsconfig.app.json' }] },
      'tsconfig.app.json': { compilerOptions: { paths: { '~/*': ['./src/*'] } } },
      'src/b.ts': '',
    },
    [js('~/b', 'src/b.ts')],
  );

  resolves(
    "follows a package's imports and its workspace",
    'apps/web/a.ts',
    {
      'package.json': { workspaces: ['apps/*', 'libs/*'] },
      'apps/web/package.json': { imports: { '#lib/*': { default: './lib/*.js' }, '#dep': 'react' } },
      'apps/web/tsconfig.json': { extends: '@shop/config/web.json' },
      'libs/config/package.json': { name: '@shop/config' },
      'libs/config/web.json': { compilerOptions: { paths: { '~/*': ['${configDir}/*'] } } },
      'libs/db/package.json': {
        name: '@shop/db',
        exports: { '.': './dist/index.js', './rows': { import: './dist/all-rows.mjs' } },
      },
      ...empty('apps/web/lib/b.ts', 'libs/db/src/index.ts', 'libs/db/src/all-rows.ts', 'libs/db/dist/index.js'),
    },
    [
      js('#lib/b', 'apps/web/lib/b.ts'),
      js('~/lib/b', 'apps/web/lib/b.ts'),
      js('#dep'),
      js('@shop/db', 'libs/db/src/index.ts'),
      js('@shop/db/rows', 'libs/db/src/all-rows.ts'),
      js('@shop/other'),
    ],
  );

  resolves(
    "follows a package's own name",
    'src/a.ts',
    { 'package.json': { name: 'shop', exports: { './*': './dist/*.js' } }, 'src/b.ts': '' },
    [js('shop/b', 'src/b.ts')],
  );

  resolves(
    'follows Python in a src layout, and into another project',
    'core/src/shop/rules/a.py',
    empty(
      ...[
        'core/pyproject.toml',
        'core/src/shop/__init__.py',
        'core/src/shop/api/__init__.py',
        'core/src/shop/api/views.py',
      ],
      ...['core/src/shop/rules/redis.py', 'web/pyproject.toml', 'web/site_app/__init__.py', 'web/yaml.py'],
    ),
    [
      ['import shop.api.views', 'core/src/shop/api/views.py'],
      ['from shop.api import views', 'core/src/shop/api/views.py'],
      ['from shop.api import name', 'core/src/shop/api/__init__.py'],
      ['from ..api.views import name', 'core/src/shop/api/views.py'],
      ['from .. import api', 'core/src/shop/api/__init__.py'],
      ['from . import redis', 'core/src/shop/rules/redis.py'],
      ['from shop.api.new import name', 'core/src/shop/api/new/__init__.py?'],
      ['import site_app', 'web/site_app/__init__.py'],
      ['import redis'],
      ['import yaml'],
    ],
  );

  resolves(
    'follows Python without __init__.py, and tells it from what is installed',
    'app/rules/a.py',
    {
      'requirements.txt': 'celery==5\n',
      ...empty('app/api/views.py', 'app/logging.py', 'app/celery.py', 'alembic/env.py'),
    },
    [
      ['from app.api import views', 'app/api/views.py'],
      ['from api.views import name', 'app/api/views.py'],
      ['from app.api import new', 'app/api/new/__init__.py?'],
      ['import logging'],
      ['from celery import Celery'],
      ['from alembic import op'],
    ],
  );

  resolves(
    'follows Go modules',
    'server/rules/a.go',
    {
      'server/go.mod': 'module example.com/shop // ours\n\nrequire example.com/shop/sdk v1.0.0\n',
      'libs/tools/go.mod': 'module "example.com/shop/tools"\n',
      ...empty('server/main.go', 'server/api/a_test.go', 'server/api/b.go', 'libs/tools/gen/c.go'),
    },
    [
      go('example.com/shop', 'server/main.go'),
      go('example.com/shop/api', 'server/api/b.go'),
      go('example.com/shop/tools/gen', 'libs/tools/gen/c.go'),
      go('example.com/shop/new', 'server/new/new.go?'),
      go('example.com/shop/sdk/client'),
      go('example.com/shopping/api'),
      go('fmt'),
    ],
  );
});
