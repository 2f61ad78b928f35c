import assert from 'node:assert/strict';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import path from 'node:path';
import { execa } from 'execa';
import { recordEvents } from '../../src/history/history';
import { proposeTryingWithout } from '../../src/proposals/trying-without/start';
import { reportDocument } from '../../src/report/document';
import { pageFile } from '../../src/report/page-file';
import { type Report, reportReader } from '../../src/report/report';
import { Desk } from '../proposals/desk';
import { runOf, storeRun } from '../support/eval-runs';
import { CLI, Scratch } from '../support/scratch';
import { SEED, SEED_GUARD, setUpRepository } from '../support/set-up';
import { Transcript } from '../support/transcript';

const LOG = '| # | Request | What happened | Times | Fix direction |\n|---|---|---|---|---|\n';
const DRIFT = '| When (UTC) | Commit | Measures |\n|---|---|---|\n';

const sectionsOf = async ({ project }: Scratch) => (await reportReader(project, {})()).sections;

describe('the report', () => {
  it('claims nothing about an empty folder, or about repeats without dates', async () => {
    const scratch = Scratch.folder();
    const { isEmpty, sections } = await reportReader(scratch.project, {})();
    assert.ok(isEmpty && Object.values(sections).every(({ answer }) => answer.tone === 'unknown'));

    const { repeats } = await sectionsOf(
      scratch.write({ 'docs/failure-log.md': `${LOG}| 1 | | Guessed | 5 of 8 | |\n` }),
    );
    assert.deepEqual(
      [repeats.answer.headline, repeats.weeks, repeats.mostRepeated[0]?.times],
      ['1 miss has repeated', [], 5],
    );
  });

  it('does not take a log that cannot be read for an empty one', async () => {
    const { project } = Scratch.folder({ 'docs/failure-log.md/inside': '' });
    const { isEmpty, sections } = await reportReader(project, {})();
    assert.deepEqual([isEmpty, sections.repeats.answer.headline], [false, 'The miss log cannot be read']);
  });

  it("counts the person's items, and not the hooks that carry them", async () => {
    const { items } = await sectionsOf(await setUpRepository({ guards: { seed: SEED_GUARD } }));
    assert.deepEqual(
      items.items.map(({ id }) => id),
      ['seed'],
    );
  });

  it("gives each agent's tokens against the budget, and each check's time", async () => {
    const scratch = Scratch.repository({
      'CLAUDE.md': 'word'.repeat(300),
      'GEMINI.md': 'word'.repeat(40),
      '.misslog/config.json': {
        agents: ['gemini', 'claude'],
        steeringBudget: 200,
        checks: { idle: { run: 'true' }, quick: { run: 'true' }, slow: { run: 'true' } },
      },
    });
    recordEvents(
      scratch.project,
      [100, 9, 20].map((seconds) => ({ type: 'timed', item: 'slow', seconds })),
    );
    await scratch.json('check', 'quick');
    const { answer, context, checks } = (await sectionsOf(scratch)).cost;
    assert.deepEqual([answer.headline, answer.tone], ['Steering is 100 tokens over budget', 'bad']);
    assert.deepEqual(context, [
      { agent: 'Claude Code', tokens: 300, largest: ['CLAUDE.md'] },
      { agent: 'Gemini CLI', tokens: 40, largest: ['GEMINI.md'] },
    ]);
    const timeOf = (name: string) => checks.find(({ id }) => id === name);
    assert.deepEqual(timeOf('slow'), { id: 'slow', runs: 3, medianSeconds: 20, totalSeconds: 129 });
    assert.deepEqual([timeOf('quick')?.runs, timeOf('idle')?.medianSeconds], [1, null]);
  });

  it('gives the latest eval with its intervals, and does not name the command behind one', async () => {
    const scratch = Scratch.repository();
    const command = { agentCommand: 'private-agent', agentName: '"private-agent"', startedAt: '2027-01-01T10:00:00Z' };
    await storeRun(scratch.project, runOf({ cancel: 'F P' }, command));
    await storeRun(scratch.project, runOf({ cancel: 'FFFFFF PPPPPP' }));
    const { answer, runs } = (await sectionsOf(scratch)).evals;
    assert.deepEqual([answer.tone, ...runs.map(({ tone }) => tone)], ['good', 'good', 'unknown']);
    assert.deepEqual(
      runs[0]?.arms.map(({ interval }) => interval.map((bound) => bound.toFixed(2)).join()),
      ['0.00,0.39', '0.61,1.00'],
    );
    assert.doesNotMatch(JSON.stringify(runs), /private-agent/);
  });

  it('tells drift that got worse from drift that was not measured', async () => {
    const scratch = Scratch.folder();
    const after = async (measures: string) => {
      const runs = `| 2026-05-01 | - | dead-code: 3; duplicates: 4 |\n| 2026-05-08 | - | ${measures} |\n`;
      return (await sectionsOf(scratch.write({ 'docs/drift-history.md': DRIFT + runs }))).drift;
    };
    const { answer, measures } = await after('dead-code: not measured; duplicates: 6');
    assert.equal(
      `${answer.headline}. ${answer.detail}`,
      '1 measure got worse. Duplicates went from 4 to 6. The latest of 2 runs was on 8 May 2026. 1 measure could not be taken.',
    );
    assert.deepEqual(
      measures.map(({ points }) => points.map(({ value }) => value)),
      [
        [4, 6],
        [3, null],
      ],
    );
    assert.equal((await after('dead-code: 2')).answer.tone, 'good');
    assert.equal((await after('dead-code: not measured')).answer.tone, 'unknown');
  });

  it("quotes neither a person's own steering nor the folders of their machine", async () => {
    const scratch = Scratch.repository({ 'CLAUDE.md': '- Always write docstrings for zebra functions.\n' });
    const { items, repeats } = await sectionsOf(
      scratch.write({
        '~/.claude/CLAUDE.md': '- Never write docstrings for zebra functions.\n',
        'docs/failure-log.md': `${LOG}| 1 | | Mixed up ${scratch.path('a.ts')} and ${scratch.path('~/b.ts')} in ${scratch.root}. | 2 | |\n`,
      }),
    );
    assert.equal(items.items.find(({ id }) => id === 'CLAUDE.md')?.verdict, 'contradicts');
    assert.doesNotMatch(JSON.stringify(items), /zebra/);
    assert.equal(repeats.mostRepeated[0]?.what, 'Mixed up a.ts and ~/b.ts in ..');
  });

  it('shows what is being tried without, apart from the tally', async () => {
    const desk = Desk.with({ 'CLAUDE.md': 'Be brief.\n' });
    await desk.approve((await proposeTryingWithout(await desk.situation(), 'CLAUDE.md', 3)).id);
    const { answer, absent, items } = (await sectionsOf(desk.scratch)).items;
    assert.deepEqual(
      [absent.map(({ id, state }) => [id, state]), items],
      [[['CLAUDE.md', 'switched off, 3 days left']], []],
    );
    assert.match(answer.detail, /You are trying without CLAUDE\.md\.$/);
  });

  it('overwrites no file that is not a page', async () => {
    const scratch = Scratch.folder({ 'docs/failure-log.md': LOG });
    const { exitCode } = await scratch.misslog('report', '--out', 'docs/failure-log.md');
    assert.deepEqual([exitCode, scratch.read('docs/failure-log.md')], [2, LOG]);
  });

  it("follows no symlink of the repository's to another place or another kind of file", () => {
    const scratch = Scratch.folder({ '~/page.html': 'Mine', 'notes.md': 'Mine' });
    const links = { 'away.html': '~/page.html', home: '~/', 'notes.html': 'notes.md' };
    for (const [link, target] of Object.entries(links)) symlinkSync(scratch.path(target), scratch.path(link));
    for (const out of ['away.html', 'home/new.html'])
      assert.throws(() => pageFile(scratch.project, out), /leads outside/);
    assert.throws(() => pageFile(scratch.project, 'notes.html'), /is not a page/);
    assert.equal(pageFile(scratch.project, scratch.path('~/page.html')), scratch.path('~/page.html'));
  });

  it('holds any text as data, and in no element of its own', async () => {
    const report = await reportReader(Scratch.folder().project, {})();
    const pageWith = (text: string) => {
      const answer = { headline: text, detail: text, tone: 'bad' } as const;
      const sections = { ...report.sections, drift: { ...report.sections.drift, answer } };
      return reportDocument(path.dirname(CLI), 'none', { ...report, project: text, sections });
    };
    const markupOf = (page: string) => page.split('<').length;
    for (const text of ['</title><img src=x>', '</script><!--<script>', '</noscript>&lt;', '$& $` "\u2028\u001b[2J']) {
      const page = pageWith(text);
      assert.equal(markupOf(page), markupOf(pageWith('plain')), text);
      assert.equal((JSON.parse(/id="report">([^<]*)/.exec(page)?.[1] ?? '') as Report).project, text);
    }
  });

  it('reads an untrusted folder, and writes nothing there', async () => {
    const scratch = Scratch.repository({
      'docs/failure-log.md': `${LOG.replace('direction |', 'direction | Mechanism |').replace('|\n|-', '|\n|---|-')}| 1 | | Forced | 2 | | seed (2026-05-01) |\n`,
      'AGENTS.md': 'Always run `scripts/gone.sh`.\n',
      '.misslog/config.json': { guards: { seed: SEED_GUARD } },
    });
    new Transcript(scratch).prompt('Tidy up').call('Bash', { command: `rm ${SEED}` });
    const { items } = (await reportReader({ ...scratch.project, trusted: false }, {})()).sections;
    assert.deepEqual([items.items.length, items.comparisons.length, scratch.has('.git/misslog')], [2, 1, false]);
  });

  it('is written to a file, with secrets masked and long texts cut', async () => {
    const what = `Printed DB_PASSWORD=hunter22x ${'at length '.repeat(300)}`;
    const scratch = Scratch.repository({ 'docs/failure-log.md': `${LOG}| 1 | | ${what} | 2 | |\n` });
    const { sections, file } = await scratch.json<Report & { file: string }>('report', '--out', 'new/page.html');
    assert.equal(file, scratch.path('new/page.html'));
    assert.match(sections.repeats.mostRepeated[0]?.what ?? '', /^Printed DB_PASSWORD=.{500,600}…$/);
    assert.ok(scratch.read(file).includes('Printed DB_PASSWORD') && !scratch.read(file).includes('hunter22x'));
  });

  it('is served to this machine by name only, until Ctrl+C', async () => {
    const scratch = Scratch.repository();
    const options = { cwd: scratch.root, env: scratch.env, extendEnv: false, reject: false };
    const server = execa(process.execPath, [CLI, 'report', '--serve'], options);
    try {
      const url = new URL(/http:\S+/.exec(String(await once(server.stdout, 'data')))?.[0] ?? '');
      const statusOf = async (route: string, host = url.host) => {
        const [response] = (await once(get(new URL(route, url), { headers: { host } }), 'response')) as [
          IncomingMessage,
        ];
        return response.on('error', () => undefined).resume().statusCode;
      };
      assert.equal(url.hostname, '127.0.0.1');
      const statuses = [
        statusOf('/'),
        statusOf('/updates'),
        statusOf('/updates', 'localhost.test'),
        statusOf('/.git/config'),
      ];
      assert.deepEqual(await Promise.all(statuses), [200, 200, 403, 404]);
      const second = await scratch.misslog('report', '--serve', '--port', url.port);
      assert.deepEqual([second.exitCode, second.stderr], [2, `misslog: Port ${url.port} is in use. Choose another.`]);
    } finally {
      server.kill('SIGINT');
    }
    assert.equal((await server).exitCode, 0);
  });
});
