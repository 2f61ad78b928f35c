import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse } from 'yaml';
import { applyPlan } from '../../src/changes/journal';
import { parseLesson } from '../../src/lessons/lesson';
import { isTimeToOfferSkill, planLessonsSkill } from '../../src/lessons/lessons-skill';
import { faultInLesson, type NewLesson, planLesson, planRelease } from '../../src/lessons/plan-lesson';
import { quarantinedAs } from '../../src/lessons/quarantine';
import { plainLine } from '../../src/rules/rule-text';
import { failsWith } from '../support/fails-with';
import { type Files, Scratch } from '../support/scratch';

const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;

async function record({ project }: Scratch, lesson: NewLesson): Promise<string> {
  const plan = await planLesson(project, lesson);
  await applyPlan(project, plan);
  return plan.edits[0]?.path ?? '';
}

describe('recording a lesson', () => {
  it('writes one file, named after the fact', async () => {
    const scratch = Scratch.repository();
    const file = await record(scratch, {
      fact: "Don't run API tests\nwithout TZ=UTC",
      details: 'Dates shift.',
      tags: ['api', ' '],
    });
    assert.equal(file, '.misslog/memory/lessons/dont-run-api-tests-without-tz-utc.md');
    assert.match(
      scratch.read(file),
      /^---\nsummary: "Don't run API tests without TZ=UTC"\n[^]*tags: \["api"\]\n---\n\nDon't.*\n\nDates shift\.\n$/,
    );
  });

  it('overwrites nothing, and refuses a fact that it has', async () => {
    const scratch = Scratch.repository();
    await record(scratch, { fact: 'Use C', isQuarantined: true });
    assert.match(await record(scratch, { fact: 'Use C++' }), /lessons\/use-c-2\.md$/);
    assert.match(await record(scratch, { fact: 'README' }), /lessons\/lesson-readme\.md$/);
    assert.match(await record(scratch, { fact: '../../テストは直列で' }), /lessons\/テストは直列で\.md$/);
    await failsWith(record(scratch, { fact: 'use c' }), /already in \.misslog\/memory\/quarantine\/use-c\.md/);
  });

  it('keeps any text as text', async () => {
    const { project } = Scratch.folder();
    const piece = fc.constantFrom(
      '---',
      '\n',
      '# ',
      ': ',
      '"',
      '\\',
      '`',
      '@a.md ',
      '<b>',
      '\u0085',
      '\u2028',
      'x',
      '語',
      '😀',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece), fc.array(piece), async (before, after) => {
        const fact = [...before, 'z', ...after].join('');
        const [edit] = (await planLesson(project, { fact, details: fact, tags: [fact] })).edits;
        const [, fields = '', body = '', ...more] = edit?.after?.split(/^---$/m) ?? [];
        assert.equal((parse(fields) as { summary: string }).summary, plainLine(fact));
        assert.deepEqual(more, []);
        assert.doesNotMatch(body, /^#+ /m);
        assert.equal(parseLesson('/', 'a.md', 'lessons', edit?.after ?? '').title, plainLine(fact));
      }),
    );
  });

  const SECRETS: [NewLesson, kind: string][] = [
    [{ fact: `Push with ${TOKEN}` }, 'a credential in the "github" format'],
    [{ fact: 'Connect', details: 'postgres://app:hunter22@db/app' }, 'a password in a URL'],
    [{ fact: 'The password is\nhunter22' }, 'the value of a password, token or key'],
    [{ fact: 'Connect', tags: ['AKIAIOSFODNN7ABCDEFG'] }, 'an API key'],
  ];
  for (const [lesson, kind] of SECRETS) {
    it(`refuses ${kind}, and does not repeat it`, async () => {
      const message = `It seems to hold a secret (${kind}), and lessons are committed. Say where the secret is kept instead.`;
      await failsWith(record(Scratch.folder(), lesson), message);
    });
  }

  it('takes talk of secrets, and no empty or endless fact', async () => {
    assert.equal(
      await faultInLesson({ fact: 'The token is in $GITHUB_TOKEN, and the password expires daily' }),
      undefined,
    );
    assert.equal(await faultInLesson({ fact: ' ... ' }), 'Say what was learned.');
    assert.match((await faultInLesson({ fact: 'word '.repeat(100) })) ?? '', /at most 300 characters/);
  });
});

describe('releasing from quarantine', () => {
  const KIT = '.github/harness/memory';
  const release = async ({ project }: Scratch, name: string) =>
    applyPlan(project, await planRelease(project, quarantinedAs(project, name)));

  it('moves the file within its own folder, and changes only its status', async () => {
    const text = '---\r\nstatus: quarantine # for now\r\ntype: brief\r\n---\r\nPlan\r\n';
    const scratch = Scratch.repository({ [`${KIT}/quarantine/plan.md`]: text });
    await release(scratch, 'plan');
    assert.equal(scratch.read(`${KIT}/briefs/plan.md`), text.replace('quarantine', '"active"'));
    assert.ok(!scratch.has(`${KIT}/quarantine/plan.md`));
  });

  it('refuses a secret, a taken name, an unclear name and a path elsewhere', async () => {
    const scratch = Scratch.repository({
      [`${KIT}/quarantine/key.md`]: TOKEN,
      [`${KIT}/quarantine/a.md`]: 'New',
      [`${KIT}/lessons/a.md`]: 'Old',
      '.misslog/memory/quarantine/a.md': 'Another',
    });
    await failsWith(release(scratch, 'key'), /key\.md stays in quarantine\. It seems to hold a secret/);
    await failsWith(release(scratch, 'a'), /could be .* or .*Give the path/);
    await failsWith(release(scratch, `${KIT}/quarantine/a.md`), /There is already .*lessons\/a\.md/);
    await failsWith(release(scratch, '../lessons/a'), /is not in quarantine/);
  });

  it('refuses text that changed after it was shown', async () => {
    const scratch = Scratch.repository({ [`${KIT}/quarantine/a.md`]: 'Shown' });
    const plan = await planRelease(scratch.project, quarantinedAs(scratch.project, 'a'));
    scratch.write({ [`${KIT}/quarantine/a.md`]: 'Swapped' });
    await failsWith(applyPlan(scratch.project, plan), /has changed since/);
  });
});

describe('the lessons skill', () => {
  const textIn = async (files: Files) =>
    (await planLessonsSkill(Scratch.repository(files).project, ['kiro'])).edits[0]?.after ?? '';

  it('names loops and harness-kit only where the project has them', async () => {
    assert.doesNotMatch(await textIn({ '.misslog/loops/_template.json': {} }), /misslog run|harness/);
    const full = await textIn({ '.misslog/loops/fix.json': {}, '.github/harness/memory/lessons/a.md': 'A' });
    assert.match(full, /\.github\/harness\/memory[^]*misslog check[^]*misslog run NAME/);
  });

  it('is offered with the first lesson only, and written once', async () => {
    const { project } = Scratch.repository();
    const isOffered = async (lesson: NewLesson) => {
      const plan = await planLesson(project, lesson);
      await applyPlan(project, plan);
      return isTimeToOfferSkill(project, plan);
    };
    assert.equal(await isOffered({ fact: 'Held', isQuarantined: true }), false);
    assert.equal(await isOffered({ fact: 'First' }), true);
    assert.equal(await isOffered({ fact: 'Second' }), false);
    await applyPlan(project, await planLessonsSkill(project, ['kiro', 'claude']));
    await failsWith(planLessonsSkill(project, ['kiro']), /already has the skill/);
  });
});
