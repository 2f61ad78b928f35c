import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { type Files, Scratch } from '../support/scratch';
import { CONFIG, shown, take } from './measuring';

const PROJECT = {
  '.gitignore': 'dist/\n',
  'package.json': { scripts: { build: 'tsc' } },
  'src/main.ts': '',
  'docs/a b.md':
    '# Set-up & `run_all`\n\n## Again\n\nAgain\n---\n\n## [Ünï](main.md) 日本語 {#own}\n\n<a name="old"></a>\n',
  'docs/main.md': '',
};
const stale = async (files: Files) => shown(await take(Scratch.repository({ ...PROJECT, ...files }), 'stale-docs'));

describe('stale docs', () => {
  const README = [
    '---',
    'title: Shop',
    '---',
    '[gone](docs/gone.md) and ![Case](SRC/main.ts)',
    '[heading](docs/a%20b.md#again-2), [here](#nowhere)',
    '<img src="logo.png">',
    '',
    'The start is in `src/start.ts`. Run `npm run deploy`.',
    '```sh',
    'pnpm run seed',
    '```',
    '',
    '[label]: /docs/lost.md',
  ].join('\n');
  const FOUND = [
    'README.md:4: The link to docs/gone.md leads to no file.',
    'README.md:4: The link to SRC/main.ts leads to no file.',
    'README.md:5: The link to docs/a%20b.md#again-2 leads to no heading.',
    'README.md:5: The link to #nowhere leads to no heading.',
    'README.md:6: The link to logo.png leads to no file.',
    'README.md:8: It names `src/start.ts`, a path that the project does not have.',
    'README.md:8: It names `npm run deploy`, a script that the project does not have.',
    'README.md:10: It names `pnpm run seed`, a script that the project does not have.',
    'README.md:13: The link to /docs/lost.md leads to no file.',
  ];

  it('finds dead links, anchors, paths and scripts, however the file is saved', async () => {
    const windows = `\uFEFF${README.replaceAll('\n', '\r\n')}`;
    for (const saved of [README, windows, Buffer.from(windows, 'utf16le')])
      assert.deepEqual(await stale({ 'README.md': saved }), FOUND);
  });

  it('lets be what is there, elsewhere, generated or only a sample', async () => {
    const readme = [
      '[a](<docs/a b.md#set-up--run_all>) [b](docs/a%20b.md#again-1) [c](docs/a%20b.md#own) [d](docs/a%20b.md#old)',
      '[folder](src/) [line](src/main.ts#L3) [bare](docs/main) [query](docs/main.md?plain=1) [top](#) [built](dist/x.js)',
      '[web](https://example.invalid/x.md) [mail](mailto:a@example.invalid) [host](../../issues) [to fill]({{url}})',
      '`[code](gone.md)` <!-- [old](gone.md) --> `npm run build` `src/main.ts` `dist/main.js` `react/index.js`',
      'We removed `src/old.ts`. Name it `src/my-feature.ts`, and try `tool --file src/api.ts`.',
      '```js\nrun("npm run other"); // [x](gone.md)\n```',
      '[^1]: Footnote',
      'Misses go in `docs/failure-log.md`, and measures in `docs/drift-history.md`.',
    ].join('\n\n');
    const others = {
      'CHANGELOG.md': '[x](gone.md)',
      'docs/plans/next.md': 'It goes in `src/later.ts`.',
      'test/fixtures/bad.md': '[x](gone.md)',
      'site/.vitepress/config.ts': '',
      'site/start.md': '[route](/guide/start) [other](/docs/main#start) Then `npm run dev`.',
      'lib/package.json': { exports: './index.js' },
      'lib/docs/use.md': 'In your app: `npm run dev`.',
    };
    assert.deepEqual(await stale({ 'README.md': readme, ...others }), []);
  });

  it('sees a deletion that is not committed, and leaves out what the config ignores', async () => {
    const link = '[main](/src/main.ts)';
    const config = { drift: { 'stale-docs': { ignore: ['old'] } } };
    const scratch = Scratch.repository({ ...PROJECT, 'README.md': link, 'old/a.md': link, [CONFIG]: config });
    rmSync(scratch.path('src/main.ts'));
    assert.deepEqual(shown(await take(scratch, 'stale-docs')), [
      'README.md:1: The link to /src/main.ts leads to no file.',
    ]);
  });
});
