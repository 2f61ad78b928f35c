import assert from 'node:assert/strict';
import { CONFIG } from '../proposals/desk';
import { Reviewer } from './reviewer';

const RULE = '.claude/rules/style.md';

describe('a review of rules that repeat or contradict', () => {
  it('removes the copies in one proposal, keeps line ends, and can be undone', async () => {
    const copy =
      '# Style\r\n\r\n- Never use `console.log`.\r\n- Name things well.\r\n- Always keep functions short and pure.\r\n';
    const reviewer = Reviewer.of({
      'CLAUDE.md': '- Never use `console.log`.\n- Always keep functions short and pure.\n',
      [RULE]: copy,
    });
    const verdict = await reviewer.on(RULE);
    assert.deepEqual(
      [verdict.verdict, verdict.evidence.map(({ path, line }) => `${path}:${line}`)],
      ['repeats', [`${RULE}:3`, 'CLAUDE.md:1', `${RULE}:5`, 'CLAUDE.md:2']],
    );
    await reviewer.accept(verdict);
    assert.equal(reviewer.scratch.read(RULE), '# Style\r\n\r\n- Name things well.\r\n');
    assert.deepEqual(await reviewer.words(), { 'CLAUDE.md': 'too-early', [RULE]: 'too-early' });
    await reviewer.undo();
    assert.equal(reviewer.scratch.read(RULE), copy);
  });

  it('offers each side of a contradiction in turn, and then lets it rest', async () => {
    const reviewer = Reviewer.of({ 'CLAUDE.md': '- Use pnpm.\n', [RULE]: '- Use yarn.\n' });
    assert.deepEqual(await reviewer.words(), { 'CLAUDE.md': 'contradicts', [RULE]: 'contradicts' });
    for (const place of [RULE, 'CLAUDE.md']) {
      const verdict = await reviewer.on('CLAUDE.md');
      assert.equal(verdict.action.title, `Remove the contradicting sentence at ${place}:1`);
      await reviewer.decline(verdict);
    }
    assert.ok((await reviewer.verdicts()).every(({ needsAttention }) => !needsAttention));
  });

  it("never offers to change the user's own file", async () => {
    const reviewer = Reviewer.of({
      'CLAUDE.md': '- Use pnpm.\n',
      '~/.claude/CLAUDE.md': '- Use yarn.\n- See `src/a/b.ts`.\n',
    });
    await reviewer.decline(await reviewer.on('~/.claude/CLAUDE.md'));
    assert.deepEqual(Object.values(await reviewer.words()), ['too-early', 'too-early']);
  });

  it('raises no alarm for copies meant for other agents, exceptions, headings or steps', async () => {
    const ban = '- Never use `console.log`.\n';
    const verdicts = await Reviewer.of({
      'CLAUDE.md': `${ban}- Use pnpm.\n\n## Python\n\n- Indent with 4 spaces.\n\n## YAML\n\n- Indent with 2 spaces.\n
### Always ignored\n\n### Never ignored\n\n## Fixing\n\n- Run the tests.\n\n## Releasing\n\n- Run the tests.\n`,
      '.cursorrules': ban,
      'legacy/CLAUDE.md': '- Use yarn.\n',
    }).verdicts();
    assert.equal(verdicts.length, 3);
    assert.deepEqual(
      verdicts.filter(({ needsAttention }) => needsAttention),
      [],
    );
  });
});

describe('a review of rules that name what is gone', () => {
  it('follows a file that moved, then removes the sentences about what is no more', async () => {
    const reviewer = Reviewer.of({
      'CLAUDE.md':
        '- Dates go through `src/dates.ts`.\n- Call `lib/mail.ts` to send mail.\n- Finish with `npm run verify`.\n- Be brief.\n',
      'src/dates.ts': 'a',
      'lib/mail.ts': 'b',
      'package.json': { scripts: { test: 'mocha' } },
    });
    const { scratch } = reviewer;
    scratch.git('rm', '--quiet', 'src/dates.ts', 'lib/mail.ts');
    scratch.write({ 'src/time/dates.ts': 'a' }).commit();
    const verdict = await reviewer.on('CLAUDE.md');
    assert.equal(
      verdict.reason,
      'It names src/dates.ts, lib/mail.ts and npm run verify, which the project does not have.',
    );
    await reviewer.accept(verdict);
    await reviewer.accept(await reviewer.on('CLAUDE.md'));
    assert.equal(scratch.read('CLAUDE.md'), '- Dates go through `src/time/dates.ts`.\n- Be brief.\n');
  });

  it('leaves a longer path alone that holds the one that moved', async () => {
    const text = (moved: string) => `- State is in \`${moved}\`, \`src/store.tsx\` and \`web/src/store.ts.md\`.\n`;
    const reviewer = Reviewer.of({
      'CLAUDE.md': text('src/store.ts'),
      'lib/store.ts': 'a',
      'src/store.tsx': 'b',
      'web/src/store.ts.md': 'c',
    });
    await reviewer.accept(await reviewer.on('CLAUDE.md'));
    assert.equal(reviewer.scratch.read('CLAUDE.md'), text('lib/store.ts'));
  });

  it('passes over examples, outputs, other projects and the programs of dependencies', async () => {
    const reviewer = Reviewer.of({
      'CLAUDE.md': `- Put it in a file (e.g. \`src/thing.ts\`).\n- Logs are in \`.git/tool/logs/\` and \`src/out/run.json\`.
- Migrations are \`src/YYYYMMDD-what.sql\`.\n- Read \`vendor/lib/x.ts\`.\n- Test with \`yarn run mocha\`.\n- Use \`useEffect\`.\n`,
      'src/a.ts': '',
      '.gitignore': 'out/\n',
      'package.json': { devDependencies: { mocha: '1' } },
    });
    assert.deepEqual(await reviewer.words(), { 'CLAUDE.md': 'too-early' });
  });
});

describe('a review of scoped steering', () => {
  const scoped = (glob: string) => `---\npaths:\n  - "${glob}"\n---\nKeep ${glob} tidy\n`;

  it('mends each pattern against the tree, and leaves those that match or may come to', async () => {
    const mends = {
      'api/**/*.ts': 'server/api/**/*.ts',
      'web/**/*.js': 'web/**/*.tsx',
      'server/*.ts': 'server/**/*.ts',
      '**/page/**': '**/pages/**',
    };
    const globs = [...Object.keys(mends), '*.ts', 'dist/**', 'mobile/**'];
    const fileOf = (glob: string) => `.claude/rules/${globs.indexOf(glob)}.md`;
    const reviewer = Reviewer.of({
      ...Object.fromEntries(globs.map((glob) => [fileOf(glob), scoped(glob)])),
      'server/api/a.ts': '',
      'web/pages/b.tsx': '',
      '.gitignore': 'dist/\n',
    });
    for (const verdict of await reviewer.verdicts())
      if (verdict.action.kind === 'proposal') await reviewer.accept(verdict);
    for (const [glob, mended] of Object.entries(mends))
      assert.equal(reviewer.scratch.read(fileOf(glob)), scoped(glob).replace(glob, mended));
    const left = (await reviewer.verdicts()).filter(({ needsAttention }) => needsAttention);
    assert.deepEqual(
      left.map(({ item, verdict, action }) => [item, verdict, action.title]),
      [[fileOf('mobile/**'), 'never-loaded', `Edit ${fileOf('mobile/**')}:3`]],
    );
  });

  it('says that it never loads only where sessions changed its files', async () => {
    const reviewer = Reviewer.of({ 'CLAUDE.md': 'Hello\n', [RULE]: scoped('src/**'), 'src/a.ts': '' });
    const write = { file_path: reviewer.scratch.path('src/a.ts'), content: 'x' };
    const session = () => reviewer.asks('Change it').loads('CLAUDE.md').call('Write', write).reply('Done.');
    session();
    session();
    assert.deepEqual(await reviewer.words(), { 'CLAUDE.md': 'in-use', [RULE]: 'too-early' });
    const { id } = session();
    const { verdict, evidence } = await reviewer.on(RULE);
    assert.deepEqual([verdict, evidence.length, evidence[0]?.link?.session], ['never-loaded', 3, id]);
  });

  it('offers the repair of a file that its agent cannot read', async () => {
    const file = '.kiro/steering/api.md';
    const reviewer = Reviewer.of({
      [file]: '---\ninclusion: file-match\nfileMatchPattern: "src/**"\n---\nHi\n',
      'src/a.ts': '',
    });
    const verdict = await reviewer.on(file);
    assert.equal(verdict.verdict, 'broken');
    await reviewer.accept(verdict);
    assert.match(reviewer.scratch.read(file), /^inclusion: "fileMatch"$/m);
  });
});

describe('a review of text over its budget', () => {
  const filler = (word: string, lines: number, mark = '-') =>
    Array.from({ length: lines }, (_, index) => `${mark} The ${word} part ${index} has a purpose of its own.`).join(
      '\n',
    );
  const web = `## Frontend\n\n${filler('page', 14)}\n\n`;
  const release = `## Releasing\n\n1. Tag it.\n${filler('release', 12, '2.')}\n\n`;
  const rest = `## Deploying\n\n1. Never skip this.\n${filler('deploy', 20, '2.')}\n\n## Notes\n\n- Write dates in ISO form, whichever language the page that shows them is in.\n`;

  it('scopes a section, moves one to a skill, keeps bans loaded, and then takes a sentence away', async () => {
    const reviewer = Reviewer.of({
      [CONFIG]: { agents: ['claude'], steeringBudget: 100 },
      'CLAUDE.md': `# App\n\n${web}${release}${rest}`,
      'frontend/a.ts': '',
    });
    const titles = [];
    for (let step = 0; step < 3; step++) {
      const verdict = await reviewer.on('CLAUDE.md');
      titles.push(`${verdict.verdict}: ${verdict.action.title}`);
      if (step < 2) await reviewer.accept(verdict);
    }
    assert.deepEqual(titles, [
      'over-budget: Load "Frontend" only for frontend/**',
      'over-budget: Move "Releasing" from CLAUDE.md to a skill',
      'over-budget: Remove the sentence at CLAUDE.md:29',
    ]);
    const { scratch } = reviewer;
    assert.equal(scratch.read('CLAUDE.md'), `# App\n\n${rest}`);
    assert.equal(scratch.read('.claude/rules/frontend.md'), `---\npaths:\n  - "frontend/**"\n---\n\n${web.trim()}\n`);
    assert.ok(scratch.read('.claude/skills/releasing/SKILL.md').endsWith(`${release.slice(1).trim()}\n`));
  });
});
