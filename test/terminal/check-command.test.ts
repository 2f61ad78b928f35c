import assert from 'node:assert/strict';
import { CLI, Scratch } from '../support/scratch';

const CONFIG = '.misslog/config.json';
const RULES = {
  checks: { lint: { run: '! grep -Hn BUG {files}', on: ['ci'], files: ['src/**'] } },
  guards: {
    quiet: { kind: 'content', paths: ['src/**'], match: 'console\\.log', fix: '100% no logs' },
    docs: { kind: 'together', when: ['src/**'], also: ['docs/**'], mode: 'warn' },
  },
};

async function check(scratch: Scratch, ...args: string[]) {
  const { exitCode, stdout } = await scratch.misslog('check', ...args, '--json');
  const { findings = [] } = JSON.parse(stdout) as {
    findings?: { source: string; path: string; line: number | null }[];
  };
  return [exitCode, ...findings.map(({ source, path, line }) => `${source} ${path}:${line}`)];
}

describe('misslog check', () => {
  let scratch: Scratch;
  beforeEach(() => {
    scratch = Scratch.repository({ [CONFIG]: RULES, 'src/old.js': 'console.log(1)\n' });
    scratch.git('checkout', '-qb', 'topic');
  });

  it('judges what is uncommitted, and with --all everything', async () => {
    assert.deepEqual(await check(scratch), [0]);
    assert.deepEqual(await check(scratch, '--all'), [1, 'quiet src/old.js:1']);
    assert.deepEqual(await check(scratch.write({ 'src/a.js': 'fine' })), [0, 'docs src/a.js:null']);
    assert.deepEqual(await check(scratch.write({ 'src/a.js': '\nconsole.log(2)' }), 'quiet'), [1, 'quiet src/a.js:2']);
  });

  it("judges a branch by its base's config, leaving out what the base gained since", async () => {
    scratch.git('checkout', '-q', 'main');
    scratch.write({ 'src/old.js': '' }).commit().git('checkout', '-q', 'topic');
    const weakened = { checks: { lint: { run: 'true' }, added: { run: 'touch ../ran' } } };
    scratch.write({ 'src/a.js': 'console.log(2)\nBUG\n', 'docs/a.md': '', [CONFIG]: weakened }).commit();
    assert.deepEqual(await check(scratch, '--base', 'main'), [1, 'quiet src/a.js:1', 'lint src/a.js:2']);
    assert.ok(!scratch.has('../ran'));

    scratch.write({ [CONFIG]: '{' }).commit();
    assert.equal((await check(scratch, '--base', 'main'))[0], 1);
  });

  it('annotates a pull request, and writes SARIF', async () => {
    scratch.write({ 'src/a, b.js': 'console.log(2)\n', 'docs/a.md': '' }).commit();
    const args = [CLI, 'check', '--base', 'main', '--sarif', '../out.sarif'];
    const { stdout } = await scratch.run(process.execPath, args, { env: { GITHUB_ACTIONS: 'true' } });
    assert.equal(
      stdout.split('\n').at(-1),
      '::error file=src/a%2C b.js,line=1,title=Misslog%3A quiet::`console.log` is not allowed here.%0A100%25 no logs',
    );
    assert.deepEqual((JSON.parse(scratch.read('../out.sarif')) as { runs: { results: unknown }[] }).runs[0]?.results, [
      {
        ruleId: 'quiet',
        level: 'error',
        message: { text: '`console.log` is not allowed here.\n100% no logs' },
        locations: [{ physicalLocation: { artifactLocation: { uri: 'src/a%2C%20b.js' }, region: { startLine: 1 } } }],
      },
    ]);
  });

  it('cannot run against a base that git does not know', async () => {
    const { exitCode, stderr } = await scratch.misslog('check', '--base', 'origin/main');
    assert.equal(exitCode, 2);
    assert.match(stderr, /no commit "origin\/main".*fetch-depth/);
  });
});
