import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { pause, resume } from '../../src/config/pause';
import { guardSchema, type GuardDraft } from '../../src/guards/schema';
import { HistoryReader } from '../../src/history/history-reader';
import { textsMatching } from '../../src/planting/matching-text';
import { plant } from '../../src/planting/plant';
import type { Planting } from '../../src/planting/planting';
import { plantingLines } from '../../src/planting/planting-lines';
import { violationOf } from '../../src/planting/violations';
import { Scratch } from '../support/scratch';
import { SEED_GUARD, setUpRepository } from '../support/set-up';

const layersOf = (...globs: string[]) => globs.map((glob) => ({ name: glob, paths: [glob] }));

describe('a sample violation', () => {
  const CASES: [GuardDraft, string][] = [
    [{ kind: 'paths', paths: ['db/**'] }, "printf %s 'planted\n' >> ./db/a.sql"],
    [{ kind: 'paths', paths: ['db'], only: 'new' }, "printf %s 'planted\n' > ./db/planted.txt"],
    [{ kind: 'paths', paths: ['db/**'], only: 'deleted' }, 'rm ./db/a.sql'],
    [{ kind: 'paths', paths: ['**/*.{pem,key}'], only: 'existing' }, "printf %s 'planted\n' >> ./planted.pem"],
    [{ kind: 'paths', paths: ['.env*'], only: 'by-hand' }, "printf %s 'planted\n' > ./.envplanted"],
    [{ kind: 'command', program: 'git', args: ['push'], flags: ['-f'], branches: ['live'] }, 'git push -f'],
    [{ kind: 'command', match: '^rm\\s+-[rf]{2} (?!tmp)' }, 'rm -ff planted'],
    [{ kind: 'command', program: 'psql', match: 'DROP (?:TABLE|INDEX)' }, 'psql DROP TABLE'],
    [{ kind: 'content', paths: ['**/*.rb'], match: '\\bputs\\b' }, "printf %s 'puts\n' > ./planted.rb"],
    [{ kind: 'together', when: ['db/**'], also: ['docs/**'] }, "printf %s 'planted\n' >> ./db/a.sql"],
    [{ kind: 'keep-tests' }, 'rm ./planted.test.js'],
    [{ kind: 'keep-checks' }, "printf %s 'planted = 1  # noqa\n' >> ./src/shop/api.py"],
    [
      { kind: 'layers', layers: layersOf('src/shop/rules.py', 'src/shop/api.py') },
      "printf %s '\n\nimport shop.api\n' >> ./src/shop/rules.py",
    ],
    [
      { kind: 'layers', layers: layersOf('core/**', 'ui/**') },
      `printf %s 'import "../ui/planted.js";\n' > ./core/planted.js`,
    ],
  ];

  it('is made from the definition of every kind of guard', async () => {
    const { project } = Scratch.folder({
      'db/a.sql': 'select 1;\n',
      'src/shop/__init__.py': '',
      'src/shop/rules.py': 'a = 1\n',
      'src/shop/api.py': 'b = 1\n',
    });
    for (const [guard, script] of CASES)
      assert.equal((await violationOf(project, guardSchema.parse(guard)))?.script, script);
    assert.equal(await violationOf(project, guardSchema.parse({ kind: 'content', match: 'a^b' })), undefined);
  });

  it('has text for the regexes that people write', () => {
    const sources = [
      '^(?=.*secret).{8,}$',
      '(?<![\\w.])any\\b',
      '(["\'])x\\1',
      '[あ-ん]+',
      '\\Bing',
      'AKIA[0-9A-Z]{16}',
    ];
    for (const source of sources) assert.match(textsMatching(source)[0] ?? '', new RegExp(source), source);
  });
});

describe('trying a guard through the installed hooks', () => {
  const guards = { seed: SEED_GUARD, spec: { kind: 'together', when: ['src/**'], also: ['docs/**'] } };
  const details = async ({ project }: Scratch, id: string) =>
    (await plant(project, [id], new AbortController())).flatMap(({ breaks }) =>
      breaks.map(({ agent, outcome, detail }) => `${agent} ${outcome}: ${detail}`),
    );

  it('is refused by every agent at the right moment, and counts as no hit', async () => {
    const agents = ['kiro', 'claude', 'codex', 'gemini', 'copilot', 'cursor'];
    const scratch = await setUpRepository({ agents, guards: { seed: SEED_GUARD } });
    const { ok, items } = await scratch.json<{ ok: boolean; items: Planting[] }>('plant');
    assert.deepEqual([ok, items[0]?.breaks.map(({ agent }) => agent)], [true, agents]);
    assert.match(
      plantingLines(items).join('\n'),
      /Caught in Kiro, .* and Cursor\. Refused: This would change db\/seed/,
    );
    const events = await new HistoryReader(scratch.project).read();
    assert.deepEqual(
      events.map(({ type }) => type),
      ['planted'],
    );
    assert.equal(scratch.git('status', '--porcelain'), '');
  });

  it('is missed where the hook is paused, not trusted, missing or without its runtime', async () => {
    const scratch = await setUpRepository({ agents: ['kiro', 'codex'], guards });
    scratch.write({ '~/.codex/config.toml': '' });
    const [kiro, codex] = await details(scratch, 'spec');
    assert.match(kiro ?? '', /^kiro caught: Sent back at stop: A change to src\/app.js/);
    assert.match(codex ?? '', /^codex missed: It skips our hooks/);

    await pause(scratch.project);
    assert.equal((await details(scratch, 'seed'))[0], 'kiro missed: Guards are paused until you resume them.');
    resume(scratch.project);
    rmSync(scratch.path('~/.misslog/runtime'), { recursive: true });
    assert.match((await details(scratch, 'seed'))[0] ?? '', /^kiro missed: The hook did not reach Misslog/);
    rmSync(scratch.path('.kiro/hooks/misslog.json'));
    assert.match((await details(scratch, 'seed'))[0] ?? '', /^kiro missed: Our hooks are not installed/);
  });
});
