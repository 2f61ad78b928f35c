import assert from 'node:assert/strict';
import { MemoryChecker } from '../../src/memories/flags';
import type { Memory } from '../../src/memories/memory';
import { statementsOf } from '../../src/memories/statements';
import { readOverview } from '../../src/overview/overview';
import type { Harness } from '../../src/rules/harness';
import { Scratch } from '../support/scratch';

const FILES = {
  'AGENTS.md':
    '- Use pnpm.\n- Never squash the commits of a branch.\n- Never use `rooms.db`.\n- Run `npm test` before you say that you are done.\n\n# Tests\n',
  'src/store.ts': 'export function openStore() { return MAX_ROWS; }\n',
  'web/package.json': { scripts: { 'test:unit': 'vitest' } },
  Makefile: 'lint check: deps\n\ttrue\n',
  'docs/old.md': 'It had closeStore once.',
  '.gitignore': 'dist/\n',
};

const memoryOf = (content: string, more: Partial<Memory> = {}): Memory => ({
  id: 'a',
  agent: 'claude',
  title: 'Title',
  content,
  scope: 'repository',
  type: 'project',
  ...more,
});

async function flagsOf(
  scratch: Scratch,
  memory: Memory,
  checker = new MemoryChecker(scratch.project),
  harness?: Harness,
): Promise<string[]> {
  const flags = await checker.flags(harness ?? (await readOverview(scratch.project)), [memory]);
  return flags.get(memory.id)?.map(({ line, message }) => `${line}: ${message}`) ?? [];
}

describe('the flags of a memory', () => {
  const CASES: [content: string, flag?: RegExp][] = [
    ['The store is in src/db/store.ts.', /^1: It names src\/db\/store\.ts, which the project does not have/],
    ['---\nname: a\n---\r\n\r\nSee `cache.ts:12`.', /^5: It names cache\.ts/],
    ['Seed with `npm run db:seed` first.', /`npm run db:seed`, a script/],
    ['Release with `make release`.', /`make release`, a script/],
    ['Call `closeStore()` at the end.', /`closeStore`, which is nowhere in the code/],
    ['Never edit `src/generated/client.js` by hand', /src\/generated\/client\.js/],
    ['To add a room, call `insertRoom()`', /`insertRoom`/],
    ['Always run `npm run lint` first; do not skip it', /`npm run lint`/],
    ['Run `./scripts/reset-db.sh` or the tests will fail', /names scripts\/reset-db\.sh/],
    ['Check with `pnpm lint`.', /`pnpm lint`/],
    ['Seed so:\n\n```sh\nnpm run seed\n```', /^4: .*`npm run seed`/],
    ['See [the routes](src/api/routes.js).', /names src\/api\/routes\.js,/],
    ['See `src/api/routes.js:40-55`.', /names src\/api\/routes\.js,/],
    ['Use `rooms.db` in tests.', /seems to contradict AGENTS\.md:3/],
    ["Don't run `npm test` before saying you are done.", /seems to contradict AGENTS\.md:4/],
    ["Don't run `npm test` in watch mode."],
    ['## Testing\n\n# Tests'],
    ['---\rname: a\r---\r# Title\r\rThe user prefers npm.\r', /^6: It seems to contradict AGENTS\.md:1/],
    [`data:${'aB/'.repeat(100_000)} See src/gone.ts`, /names src\/gone\.ts/],
    ['Set `GITHUB_TOKEN`. Columns are `snake_case`. Copy with `structuredClone`. Tests end in `.test.js`.'],
    ['The stack is Node.js/Express.js.'],
    ['The user prefers npm.', /seems to contradict AGENTS\.md:1: "Use pnpm\."/],
    ['Always squash the commits of a branch.', /seems to contradict AGENTS\.md:2/],
    ['This project uses pnpm.', /repeats AGENTS\.md:1/],
    ['Staging:\n\npassword=hunter2hunter2', /^3: It seems to hold a secret/],
    ['`store.ts` and src/store.ts:4 hold `openStore()` and `MAX_ROWS`.'],
    ['Run `pnpm run test:unit` and `make check`.'],
    ['The build lands in `dist/main.js`.'],
    ['src/legacy/auth.ts was removed in March.'],
    ['Do not create `utils.ts`.'],
    ['It runs on `Node.js`, see https://example.com/guide/setup.html and ~/notes/a.md and ../other/b.ts.'],
    ['Dates are read/write and `true` means on.\n\n```\nsrc/in/code.ts\n```'],
  ];
  let unchanged: Scratch;
  let harness: Harness;
  before(async () => {
    unchanged = Scratch.repository(FILES);
    harness = await readOverview(unchanged.project);
  });

  for (const [content, flag] of CASES) {
    it(`are ${flag ? 'one' : 'none'} for ${JSON.stringify(content.slice(0, 100))}`, async () => {
      const flags = await flagsOf(unchanged, memoryOf(content), undefined, harness);
      assert.equal(flags.length, flag ? 1 : 0, flags.join('\n'));
      if (flag) assert.match(flags[0] ?? '', flag);
    });
  }

  it('do not hold a global memory or a brief to the files of this project', async () => {
    const scratch = Scratch.repository(FILES);
    for (const more of [{ scope: 'global' }, { type: 'brief' }] as const)
      assert.deepEqual(await flagsOf(scratch, memoryOf('See src/other.ts.', more)), []);
  });

  it('are the same from the cache, and follow the steering and the text', async () => {
    const scratch = Scratch.repository(FILES);
    const many = Array.from({ length: 60 }, (_, id) =>
      memoryOf(`The user prefers npm.\n\nPart ${id}.`, { id: `${id}` }),
    );
    const kinds = async (memories: Memory[]) => {
      const flags = await new MemoryChecker(scratch.project).flags(await readOverview(scratch.project), memories);
      return [flags.get('0'), flags.get('1')].map((each) => each?.map(({ kind }) => kind).join());
    };
    assert.deepEqual(await kinds(many), ['contradicts', 'contradicts']);
    assert.ok(scratch.has('.git/misslog/memories/flags.cache'));
    assert.deepEqual(await kinds(many.with(0, memoryOf('Nothing.', { id: '0' }))), ['', 'contradicts']);
    scratch.write({ 'AGENTS.md': '- Use npm.\n' });
    assert.deepEqual(await kinds(many), ['repeats', 'repeats']);
  });

  it('follow the code', async () => {
    const scratch = Scratch.repository(FILES);
    const [memory, checker] = [memoryOf('Start at `openStore`.'), new MemoryChecker(scratch.project)];
    assert.deepEqual(await flagsOf(scratch, memory, checker), []);
    scratch.write({ 'src/store.ts': 'export function connect() {}\n' });
    assert.equal((await flagsOf(scratch, memory, checker)).length, 1);
  });
});

describe('the statements of a memory', () => {
  it('are its paragraphs and bullets, without front matter and headings', () => {
    const content =
      '---\nname: a\n---\n# Dates\n\nStore dates in UTC. Convert\nat the edge.\n\n**Why:** DST.\n\n- One.\n- Two.\n';
    assert.deepEqual(statementsOf(memoryOf(content)), [
      'Store dates in UTC. Convert at the edge.',
      'Why: DST.',
      'One.',
      'Two.',
    ]);
  });

  const POINTS = {
    'Never edit `db/**/*.sql` or **this** one.': 'Never edit `db/**/*.sql` or this one.',
    '# Seed\n\nA preference about seed data\n\nNever edit db/seed.\n\n## Why\n\nIt is shared.': 'Never edit db/seed.',
    'Never do any of these:\n\n- push to main.\n- skip hooks': 'Never do any of these: push to main; skip hooks',
    'Reset it with:\n\n```sh\nmake reset\n```': 'Reset it with: `make reset`',
  };
  for (const [content, point] of Object.entries(POINTS)) {
    it(`start with "${point}"`, () => assert.equal(statementsOf(memoryOf(content))[0], point));
  }

  it('start with the title where the rest only explains it', () => {
    assert.equal(statementsOf(memoryOf('# Title\n\n- **Context:** a deploy.\n'))[0], 'Title');
  });
});
