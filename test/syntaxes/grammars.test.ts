import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { REPOSITORY } from '../../scripts/tool-cache';

const MARKDOWN = 'text.html.markdown';
const CHECK_LOG = 'text.misslog.check-log';

/** The scopes of the editor's Markdown grammar that our injections must win over or keep out of. */
const HOST = {
  scopeName: MARKDOWN,
  patterns: [
    { name: 'markup.fenced_code.block.markdown', begin: '^```', end: '^```' },
    { name: 'comment.block.html', begin: '<!--', end: '-->' },
    { name: 'markup.table.markdown', begin: '(^|\\G)\\|', while: '(^|\\G)(?=\\|)' },
    { name: 'markup.inline.raw.string.markdown', begin: '`', end: '`' },
  ],
};

interface Manifest {
  contributes: { grammars: { scopeName: string; path: string; injectTo?: string[] }[] };
}

const read = (file: string) => readFileSync(path.join(REPOSITORY, file), 'utf8');
const { grammars } = (JSON.parse(read('package.json')) as Manifest).contributes;
const wasm = readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm'));

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  getInjections: (scope) => grammars.filter((each) => each.injectTo?.includes(scope)).map((each) => each.scopeName),
  loadGrammar(scope) {
    const file = grammars.find((each) => each.scopeName === scope)?.path;
    return Promise.resolve(textmate.parseRawGrammar(file ? read(file) : JSON.stringify(HOST), 'grammar.json'));
  },
});

/** What our grammars colour in the last line, as "role: text". */
async function coloured(scope: string, ...lines: string[]): Promise<string[]> {
  const grammar = await registry.loadGrammar(scope);
  assert.ok(grammar);
  let state = textmate.INITIAL;
  let pieces: string[] = [];
  for (const line of lines) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    pieces = tokens.flatMap(({ scopes, startIndex, endIndex }) => {
      const role = /^(?!meta|punctuation).*?([\w-]+)\.misslog$/.exec(scopes.at(-1) ?? '')?.[1];
      return role ? [`${role}: ${line.slice(startIndex, endIndex).trim()}`] : [];
    });
  }
  return pieces;
}

type Case = [name: string, lines: string[], pieces: string[]];

const HEADER = ['| # | What happened | Times |', '|---|---|---|'];
const ROW = '| 1 | Lost it | 2 |';

const MISS_LOG: Case[] = [
  ['the heading', HEADER.slice(0, 1), ['heading: #', 'heading: What happened', 'heading: Times']],
  [
    'a full row',
    [...HEADER, '| 12 | Ran `a` \\| b | 2 (costly) | Check: tests | 2027-01-04 | keep-tests (2027-01-09) |'],
    [
      'miss-number: 12',
      'raw: `a`',
      'escape: \\|',
      'times: 2',
      'costly: (costly)',
      'route: Check:',
      'date: 2027-01-04',
      'mechanism: keep-tests',
      'date: 2027-01-09',
    ],
  ],
  ['a hand-kept row', [...HEADER, ROW, '| F-007 | Lost 3 files | 5 of 8 |'], ['miss-number: F-007', 'times: 5 of 8']],
  [
    'a Japanese log',
    ['| 番号 | 起きたこと | 回数 |', '|-|-|-|', '| 1 | 消した | 2回 |'],
    ['miss-number: 1', 'times: 2回'],
  ],
  ['another table', ['| # | Room | Seats |', '|---|---|---|', ROW], []],
  ['prose after the log', [...HEADER, ROW, '', 'Since 2027-01-04 | 2 |'], []],
  ['a template in a fence', ['```', ...HEADER, ROW], []],
];

const REFERENCES: Case[] = [
  [
    'a file',
    ['See #[[file:docs/my api.md]].'],
    ['reference: #[[', 'reference: file', 'reference: :', 'link: docs/my api.md', 'reference: ]]'],
  ],
  [
    'a range',
    ['#[[file:a.ts:7-20]]'],
    ['reference: #[[', 'reference: file', 'reference: :', 'link: a.ts', 'lines: :7-20', 'reference: ]]'],
  ],
  [
    'a route in brackets',
    ['#[[folder:app/[id]/ui]]'],
    ['reference: #[[', 'reference: folder', 'reference: :', 'link: app/[id]/ui', 'reference: ]]'],
  ],
  ['code', ['`#[[file:a.ts]]`'], []],
  ['a comment', ['<!--', '#[[file:a.ts]]'], []],
  ['a wiki link', ['[[file:a.ts]] #[[other:a]]'], []],
];

const OUTPUT: Case[] = [
  ['a command', ['$ npm test'], ['command: $ npm test']],
  ['a pass', ['[passed] error-codes (0.1 s)'], ['passed: [passed] error-codes (0.1 s)']],
  ['a failure', ['[failed] types (2.0 s)'], ['failed: [failed] types (2.0 s)']],
  ['no verdict', ['[unfinished] tests timed out'], ['unfinished: [unfinished] tests timed out']],
  ['tsc', ['src/a.ts(3,7): error TS2322: no'], ['place: src/a.ts(3,7)', 'error: error', 'code: TS2322']],
  ['a place', ['lib/a.py:3:1: warning F401'], ['place: lib/a.py:3:1', 'warning: warning', 'code: F401']],
  ['plain words', ['0 errors at 12:30:01'], []],
];

for (const [title, scope, cases] of [
  ['the miss log', MARKDOWN, MISS_LOG],
  ["steering's references", MARKDOWN, REFERENCES],
  ['the check log', CHECK_LOG, OUTPUT],
] as const) {
  describe(`the grammar of ${title}`, () => {
    for (const [name, lines, pieces] of cases) {
      it(`${pieces.length > 0 ? 'colours' : 'leaves alone'} ${name}`, async () => {
        assert.deepEqual(await coloured(scope, ...lines), pieces);
      });
    }
  });
}
